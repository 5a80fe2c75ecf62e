#!/usr/bin/env node
import { readFileSync } from "node:fs";
import { suggestInstead } from "../pipeline/rules/nearest.js";
import { printable } from "../pipeline/rules/printable.js";
import { flush, print, printError } from "./streams.js";
import { HELP, UsageError } from "./usage.js";

type Command = (args: string[]) => Promise<number>;

const serverCommand = (name: string): Command => async (args) => {
  const server = await import(new URL("../server/main.js", import.meta.url).href) as { main: Command };
  return server.main([name, ...args]);
};

/** Each loads its code only when it is asked for. */
const COMMANDS = new Map<string, Command>([
  ["run", async (args) => (await import("./run.js")).run(args)],
  ["list", async (args) => (await import("./list.js")).list(args)],
  ["check", serverCommand("check")],
  ["lsp", serverCommand("lsp")],
]);

async function main(argv: string[]): Promise<number> {
  // A script written for `ucd pipelines run` changes one word.
  const [name, ...args] = argv[0] === "pipelines" ? argv.slice(1) : argv;
  if (name === "help" || argv.includes("--help") || argv.includes("-h")) {
    print(HELP);
    return 0;
  }
  if (name === "--version" || name === "-v") {
    const { version } = JSON.parse(readFileSync(new URL("../../package.json", import.meta.url), "utf8")) as { version: string };
    print(`${version}\n`);
    return 0;
  }
  if (name === undefined) throw new UsageError(`A command is needed.\n\n${HELP}`);
  const command = COMMANDS.get(name);
  if (!command) throw new UsageError(`Unknown command "${name}".${suggestInstead(name, COMMANDS.keys())}`);
  return command(args);
}

// User code gets a `process.exit` that throws, and may leave timers that would keep the process alive.
const exit = process.exit.bind(process);

void main(process.argv.slice(2))
  .catch((error: Error) => {
    const isUsage = error instanceof UsageError;
    printError(`${printable(isUsage ? `${error.message}\nSee "ucd-pipelines --help".` : error.stack ?? String(error))}\n`);
    return isUsage ? 2 : 1;
  })
  .then(async (status) => {
    await flush();
    exit(status);
  });

import { readFileSync } from "node:fs";
import { suggestInstead } from "../text/nearest.js";
import { printable } from "../text/printable.js";
import { run } from "./run.js";
import { flush, print, printError } from "./streams.js";
import { HELP, UsageError } from "./usage.js";

async function dispatch([name, ...args]: string[]): Promise<number> {
  if (name === "help" || [name, ...args].some((word) => word === "--help" || word === "-h")) {
    print(HELP);
    return 0;
  }
  if (name === "--version" || name === "-v") {
    const { version } = JSON.parse(readFileSync(new URL("../../package.json", import.meta.url), "utf8")) as {
      version: string;
    };
    print(`${version}\n`);
    return 0;
  }
  if (name === "run") return run(args);
  if (name === "list") return (await import("./list.js")).list(args);
  if (name === "preview") return (await import("./preview.js")).preview(args);
  if (name === "init") return (await import("./scaffold.js")).init(args);
  if (name === "types") return (await import("./scaffold.js")).types(args);
  if (name === undefined) throw new UsageError("A command is needed: run, preview, list, check, init, types or lsp.");
  throw new UsageError(
    `Unknown command "${name}".${suggestInstead(name, ["run", "preview", "list", "check", "init", "types", "lsp"])}`,
  );
}

/** Every command but the server's. Gives the exit status. */
export async function main(argv: string[]): Promise<number> {
  try {
    return await dispatch(argv);
  } catch (error) {
    const isUsage = error instanceof UsageError;
    printError(
      `${printable(isUsage ? `${error.message}\nSee "ucd-pipelines --help".` : ((error as Error).stack ?? String(error)))}\n`,
    );
    return isUsage ? 2 : 1;
  } finally {
    await flush();
  }
}

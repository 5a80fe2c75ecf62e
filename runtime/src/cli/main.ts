#!/usr/bin/env node
/** Loads the runtime or the server, never both. */

interface Program {
  main: (argv: string[]) => Promise<number>;
}

// User code gets a `process.exit` that throws, and may leave timers that would keep the process alive.
const exit = process.exit.bind(process);

// A script written for `ucd pipelines run` changes one word.
const argv = process.argv.slice(process.argv[2] === "pipelines" ? 3 : 2);
const isForServer = (argv[0] === "check" || argv[0] === "lsp") && !argv.includes("--help") && !argv.includes("-h");
if (argv[0] === "run") process.on("SIGINT", passOnInterrupt);
const program = (await import(
  new URL(isForServer ? "../server/main.js" : "./commands.js", import.meta.url).href
)) as Program;
const status = await program.main(argv);

// Writes to a pipe may still be under way.
if (isForServer) await new Promise((resolve) => process.stdout.write("", resolve));
exit(status);

/** A Ctrl-C that comes while the command is still being loaded is kept for its listener. */
function passOnInterrupt(): void {
  if (process.listenerCount("SIGINT") > 1) return;
  process.on("newListener", (event) => {
    if (event === "SIGINT") queueMicrotask(() => process.emit("SIGINT"));
  });
}

export {};

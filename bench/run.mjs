// Times the runtime and the editor against their baselines. It runs before anything is installed, so the rest is imported later.
import { parseArgs } from "node:util";
import { reportFailures } from "../scripts/lib/commands.mjs";
import { buildAfresh, installDependencies } from "../scripts/lib/set-up.mjs";

const USAGE = `Usage: npm run bench -- [options] [workload or group…]

Groups: main (the five with targets), wide, library, editor. All of them by default.

  --rounds N   Timed runs of each workload, interleaved; the median counts (default 5)
  --no-setup   Uses node_modules and dist as they are
  --list       Names the workloads`;

await reportFailures(async () => {
  const { values, positionals: names } = parseArgs({
    allowPositionals: true,
    options: {
      "rounds": { type: "string", default: "5" },
      "no-setup": { type: "boolean" },
      "list": { type: "boolean" },
      "help": { type: "boolean", short: "h" },
    },
  });
  const rounds = Number(values.rounds);
  if (values.help) return console.log(USAGE);
  if (!Number.isInteger(rounds) || rounds < 1) throw new Error(USAGE);

  const { selectWorkloads } = await import("./workloads/index.mjs");
  const workloads = selectWorkloads(names);
  if (values.list) return console.log(workloads.map(({ name, group }) => `${group.padEnd(8)} ${name}`).join("\n"));

  if (!values["no-setup"]) {
    await installDependencies();
    await buildAfresh();
    const { ensureSystemPackages } = await import("../scripts/lib/system-packages.mjs");
    await ensureSystemPackages(["unicode-data"]);
  }

  const { runWorkloads } = await import("./lib/rounds.mjs");
  const { printTable } = await import("./lib/table.mjs");
  const runtime = workloads.length > 0 ? await runWorkloads(workloads, rounds) : undefined;
  const wantsEditor = names.length === 0 || names.includes("editor");
  const editor = wantsEditor ? await (await import("./editor/run.mjs")).runEditorBenchmark({ rounds }) : [];
  printTable(runtime, editor, rounds);
  if (runtime?.results.some(({ error }) => error)) process.exitCode = 1;
});

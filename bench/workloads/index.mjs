import { httpWorkloads } from "./http.mjs";
import { mainWorkloads } from "./main.mjs";
import { scaleWorkloads } from "./scale.mjs";
import { stageWorkloads } from "./stages.mjs";

const throughCli = [...mainWorkloads, ...stageWorkloads, ...httpWorkloads, ...scaleWorkloads];

/** The same jobs in a program that imports the executor. It is handed every result, so it holds more memory than the command line. */
const throughLibrary = throughCli
  .filter(({ cliOnly }) => !cliOnly)
  .map((workload) => ({
    ...workload,
    name: `library:${workload.name}`,
    group: "library",
    ucdjs: undefined,
    target: undefined,
  }));

const workloads = [...throughCli, ...throughLibrary];

export function selectWorkloads(names, otherGroups) {
  const answersTo = (workload, name) => workload.name === name || workload.group === name;
  const unknown = names.find(
    (name) => !otherGroups.includes(name) && !workloads.some((workload) => answersTo(workload, name)),
  );
  if (unknown) throw new Error(`There is no workload or group "${unknown}". --list names them.`);
  return workloads.filter((workload) => names.length === 0 || names.some((name) => answersTo(workload, name)));
}

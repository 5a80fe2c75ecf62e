import { createContext, runInContext } from "node:vm";
import { createFileContext } from "../../../runtime/src/pipeline/file-context.js";
import { judgeFile, type FileVerdict } from "../../../runtime/src/pipeline/filter.js";
import type { FileContext, PipelineLogger } from "../../../runtime/src/pipeline/index.js";
import type { Filter, Pipeline, Route, Source } from "./model/model.js";

export interface InputFile {
  file: FileContext;
  sourceId?: string;
  /** Whether the route surely gets it, rather than possibly. */
  certain: boolean;
  /** Only its name is known, from the route's filter. */
  guessed?: boolean;
}

export interface InputFiles {
  files: InputFile[];
  /** Whether there can be no others. */
  complete: boolean;
}

/** Lists the files of a source that is not written out, when they can be worked out. */
export type ListSource = (source: Source, version: string) => FileContext[] | undefined;

const PATTERN_TIME_LIMIT_MS = 200;
let sandbox: object | undefined;
const SILENT: PipelineLogger = { debug() {}, info() {}, warn() {}, error() {} };

/** The files that reach a pipeline's routes. */
export function pipelineFiles(pipeline: Pipeline, version: string, listSource?: ListSource): InputFiles {
  const byPath = new Map<string, InputFile>();
  for (const source of pipeline.sources) {
    const listed = source.files ? source.files.get(version) : listSource?.(source, version);
    const files = (listed ?? []).map((file) => ({ file, sourceId: source.id, certain: pipeline.sourcesExact }));
    for (const input of select(select(files, source.includes), source.excludes, false))
      byPath.set(input.file.path, input);
  }
  return {
    files: select([...byPath.values()], pipeline.include),
    complete: pipeline.sources.every((source) => source.files),
  };
}

export function routeFiles(pipeline: Pipeline, route: Route, version: string, listSource?: ListSource): InputFiles {
  const { files, complete } = pipelineFiles(pipeline, version, listSource);
  let matched = select(files, route.filter);
  if (route.isFallback)
    for (const other of pipeline.routes) if (other !== route) matched = select(matched, other.filter, false);
  if (complete) return { files: matched, complete };
  const guessed = namedFiles(route.filter, version).filter(
    ({ file }) => !matched.some((input) => input.file.name === file.name),
  );
  return { files: [...matched, ...guessed], complete };
}

/** Keeps the files for which the filter may answer `wanted`. */
export function select(files: InputFile[], filter: Filter | undefined, wanted = true): InputFile[] {
  if (!filter || files.length === 0) return files;
  const verdicts = judge(filter, files);
  return files.flatMap((input, index) => {
    if (verdicts[index] === (wanted ? "no" : "yes")) return [];
    return [verdicts[index] === (wanted ? "yes" : "no") ? input : { ...input, certain: false }];
  });
}

function judge(filter: Filter, files: InputFile[]): FileVerdict[] {
  const judgeAll = (): FileVerdict[] =>
    files.map(({ file, sourceId }) => {
      if (sourceId === undefined && filter.description.includes("bySource(")) return "unknown";
      return judgeFile(filter.real, { file, logger: SILENT, source: { id: sourceId ?? "" } });
    });
  if (!filter.hasPattern) return judgeAll();
  try {
    // A pattern can backtrack for ever, and only a script's time limit interrupts one.
    return runInContext("judgeAll()", Object.assign((sandbox ??= createContext()), { judgeAll }), {
      timeout: PATTERN_TIME_LIMIT_MS,
    });
  } catch {
    return files.map(() => "unknown");
  }
}

/** The description is used, because a preset's filter has no other record of its parts. */
function namedFiles(filter: Filter, version: string): InputFile[] {
  if (filter.description.includes("NOT ")) return [];
  const names = [...filter.description.matchAll(/by(?:Name|Path)\(("(?:[^"\\]|\\.)*")\)/g)].map(
    ([, quoted]) => JSON.parse(quoted!) as string,
  );
  return [...new Set(names)].map((name) => ({
    file: createFileContext(version, name),
    certain: !filter.opaque,
    guessed: true,
  }));
}

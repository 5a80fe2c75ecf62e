export interface ApiModule {
  /** What a pipeline file imports. */
  specifier: string;
  /** Its code is `dist/runtime/<name>.js`, exported as `ucd-pipelines/<name>`. */
  name: string;
  /** Its source is `runtime/src/<source>.ts` and its types `dist/types/<source>.d.ts`. */
  source: string;
}

/** The modules that pipeline files can import with nothing installed. */
export const API_MODULES: readonly ApiModule[] = [
  { specifier: "@ucdjs/pipeline-core", name: "core", source: "pipeline/index" },
  { specifier: "@ucdjs/pipeline-core/sources", name: "sources", source: "sources/index" },
  { specifier: "@ucdjs/pipeline-core/transforms", name: "transforms", source: "transforms/index" },
  { specifier: "@ucdjs/pipeline-presets", name: "presets", source: "presets/index" },
  { specifier: "@ucdjs/pipeline-executor", name: "executor", source: "executor/index" },
];

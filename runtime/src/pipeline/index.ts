export type {
  FilterContext,
  ParseContext,
  ParserFn,
  PipelineLogger,
  PipelineLogLevel,
  ResolveContext,
  ResolverFn,
  RowContext,
  TransformContext,
} from "./contexts.js";
export type { DAG, DAGNode, DAGValidationError, DAGValidationResult } from "./dag.js";
export { buildDAG, getExecutionLayers } from "./dag.js";
export type {
  DefaultRange,
  FileContext,
  ParsedRow,
  PropertyJson,
  ResolvedEntry,
  SourceFileContext,
  UnicodeDataMeta,
  UnicodeDataRow,
} from "./data.js";
export type {
  AnyPipelineDefinition,
  PipelineDefinition,
  PipelineDefinitionOptions,
  PipelineDefinitionOptions as PipelineDefinitionSpec,
} from "./definition.js";
export { definePipeline, getPipelineRouteIds, getPipelineSourceIds, isPipelineDefinition } from "./definition.js";
export type {
  ExtractRouteDependencies,
  ParsedDependency,
  ParseDependencyType,
  ParsedRouteDependency,
  PipelineDependency,
} from "./dependencies.js";
export { createRouteDependency, isRouteDependency, parseDependency } from "./dependencies.js";
export type { PipelineFilter } from "./filter.js";
export { createPipelineFilter, getFilterDescription } from "./filter.js";
export { always, and, byDir, byExt, byGlob, byName, byPath, byProp, bySource, never, not, or } from "./filters.js";
export type {
  InferPipelineOutput,
  InferPipelineRouteIds,
  InferPipelineSourceIds,
  InferRoute,
  InferRoutesOutput,
  InferSourceId,
  InferSourceIds,
  InferTransformInput,
  InferTransformOutput,
} from "./infer.js";
export type { Json } from "./json.js";
export { type OutputIdOf, outputOf, type PublishedBy } from "./output-of.js";
export type { PipelineOutputSourceDefinition, PipelineOutputSourceOptions } from "./output-source.js";
export { isPipelineOutputSource, pipelineOutputSource } from "./output-source.js";
export type {
  FilesystemOutputSinkDefinition,
  FilesystemSinkOptions,
  OutputFormat,
  OutputSinkDefinition,
  RouteOutputDefinition,
  RouteOutputPathContext,
  RouteOutputPathResolver,
} from "./output.js";
export { filesystemSink } from "./output.js";
export type { AnyPipelineRouteDefinition, FallbackRouteDefinition, PipelineRouteDefinition } from "./route.js";
export { definePipelineRoute } from "./route.js";
export type {
  FileMetadata,
  PipelineSourceDefinition,
  SourceBackend,
  SourceRunContext,
  StreamOptions,
  TreeBackend,
  TreeBackendEntry,
} from "./source.js";
export { definePipelineSource } from "./source.js";
export type { MemoryFile } from "../sources/memory.js";
export type { ChainOutput as ChainTransforms, PipelineTransformDefinition } from "./transform.js";
export { applyTransforms, definePipelineTransform } from "./transform.js";

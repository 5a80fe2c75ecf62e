export type { UnicodeDataMeta, UnicodeDataRow } from "../pipeline/data.js";
export {
  createMultiPropertyParser,
  multiPropertyParser,
  type MultiPropertyParserOptions,
} from "./parsers/multi-property.js";
export { emojiTestParser } from "./parsers/emoji.js";
export { createSequenceParser, sequenceParser, type SequenceParserOptions } from "./parsers/sequence.js";
export { createStandardParser, standardParser, type StandardParserOptions } from "./parsers/standard.js";
export { unicodeDataParser } from "./parsers/unicode-data.js";
export { unihanParser } from "./parsers/unihan.js";
export { emojiTestResolver } from "./resolvers/emoji-test.js";
export { createGroupedResolver, type GroupedResolverOptions } from "./resolvers/grouped.js";
export {
  createPropertyJsonResolver,
  propertyJsonResolver,
  type PropertyJsonResolverOptions,
} from "./resolvers/property-json.js";
export { createFilterByPipelineFilter, createRowFilter, type RowFilterOptions } from "./row-filters.js";
export * from "./routes.js";
export { createBasicPipeline, createEmojiPipeline, createFullPipeline } from "./pipelines.js";
export type { BasicPipelineOptions, EmojiPipelineOptions, FullPipelineOptions } from "./pipelines.js";

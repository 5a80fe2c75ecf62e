import { byName, definePipeline, definePipelineRoute, filesystemSink } from "@ucdjs/pipeline-core";
import { createDirectorySource } from "@ucdjs/pipeline-core/sources";
import { normalizeCodePoints } from "@ucdjs/pipeline-core/transforms";
import { propertyJsonResolver, standardParser } from "@ucdjs/pipeline-presets";

const sink = filesystemSink({ baseDir: ".tmp/unicode" });

const scripts = definePipelineRoute({
  id: "scripts",
  filter: byName("Scripts.txt"),
  parser: standardParser,
  transforms: [normalizeCodePoints],
  resolver: propertyJsonResolver,
  outputs: [{ id: "scripts", sink, path: "{version}/scripts.json" }],
});

const blocks = definePipelineRoute({
  id: "blocks",
  filter: byName("Blocks.txt"),
  parser: standardParser,
  transforms: [normalizeCodePoints],
  resolver: propertyJsonResolver,
  outputs: [{ id: "blocks", sink, path: "{version}/blocks.json" }],
});

const generalCategories = definePipelineRoute({
  id: "general-categories",
  filter: byName("DerivedGeneralCategory.txt"),
  parser: standardParser,
  transforms: [normalizeCodePoints],
  resolver: propertyJsonResolver,
  outputs: [{ id: "general-categories", sink, path: "{version}/general-categories.json" }],
});

/** Publishes three properties of Unicode 15.0.0, from Debian's `unicode-data` package or the folder in `UCD_DIR`. */
export const unicodeProperties = definePipeline({
  id: "unicode-properties",
  name: "Unicode properties",
  versions: ["15.0.0"],
  inputs: [createDirectorySource({ path: process.env.UCD_DIR ?? "/usr/share/unicode" })],
  routes: [scripts, blocks, generalCategories],
});

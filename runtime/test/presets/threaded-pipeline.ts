import { byName, definePipeline, filesystemSink } from "@ucdjs/pipeline-core";
import * as transforms from "@ucdjs/pipeline-core/transforms";
import * as presets from "@ucdjs/pipeline-presets";

export const VERSIONS = Array.from({ length: 12 }, (_, index) => `${index + 1}.0.0`);
export const BAD_VERSION = "11.0.0";

/** Every factory, each with an option that changes the result, so a thread that lost one would give other bytes. */
const ROUTES = {
  standard: {
    parser: presets.createStandardParser({ delimiter: "|", trimFields: false }),
    transforms: [transforms.createNormalizeTransform(6), transforms.createExpandRangesTransform({ maxExpansion: 2 })],
    resolver: presets.createPropertyJsonResolver({ property: "Renamed", includeDefaults: false }),
  },
  sequence: {
    parser: presets.createSequenceParser({ delimiter: "|", sequenceDelimiter: "+" }),
    transforms: [transforms.createSortTransform({ direction: "desc" })],
    resolver: presets.createGroupedResolver({ groupBy: "value" }),
  },
  multi: {
    parser: presets.createMultiPropertyParser({ delimiter: "|", propertyMarker: "!" }),
    transforms: [
      presets.createRowFilter({ value: /v[01]/ }),
      transforms.createDeduplicateTransform({ strategy: "merge" }),
    ],
    resolver: presets.createGroupedResolver({ groupBy: "property" }),
  },
};

/** About a megabyte, most of it comments. */
function textOf(version) {
  const keys = ["e9", "0041..0042", "0050..0060", "0041+0301", "1f600"];
  const lines = Array.from(
    { length: 100 },
    (_, index) => `${keys[index % 5]} | v${index % 3} ${version} é # ${"-".repeat(10_000)}`,
  );
  return [
    "# @missing: 0000..10FFFF; None",
    "# !property=Marked",
    ...lines,
    version === BAD_VERSION ? "0050..0041 | x" : "",
  ].join("\n");
}

/** `beforeReading` lets a caller hold the later versions back. */
export function threadedPipeline(baseDir, beforeReading = async (_version) => {}) {
  const path = ({ version, routeId, output, outputIndex }) =>
    `${version}/${routeId}-${outputIndex}-${output.entries.length}.json`;
  const backend = {
    listFiles: async (version) => [{ version, path: "a.txt", dir: "ucd", name: "a.txt", ext: ".txt" }],
    readFile: ({ version }) => beforeReading(version).then(() => textOf(version)),
  };
  const outputs = [{ id: "json", sink: filesystemSink({ baseDir }), path }];
  const routes = Object.entries(ROUTES).map(([id, stages]) => ({ id, filter: byName("a.txt"), outputs, ...stages }));
  return definePipeline({
    id: "threaded",
    name: "Threaded",
    versions: VERSIONS,
    inputs: [{ id: "generated", backend }],
    routes,
  });
}

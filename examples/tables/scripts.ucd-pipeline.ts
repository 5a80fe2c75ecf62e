import { definePipeline, filesystemSink, outputOf } from "ucd-pipelines/core";
import { CodePointMap, defineTable } from "ucd-pipelines/unicode";
import { data } from "./data.js";

const extensions = defineTable({
  id: "extensions",
  build: ({ ucd }) => ucd.property("Script_Extensions"),
  outputs: [{ id: "ranges" }],
});

export const scripts = definePipeline({ id: "scripts", name: "Script extensions", ...data, routes: [extensions] });

// Hover over "ranges" to see the type that the pipeline above publishes.
const published = outputOf(scripts, "ranges");

const greek = defineTable({
  id: "greek",
  async build({ read }) {
    const [ranges = []] = await read(published);
    return { greek: CodePointMap.from(ranges).where("Greek").toRegExp() };
  },
  outputs: [
    { id: "greek", format: "module", sink: filesystemSink({ baseDir: "generated" }), path: "{version}/greek.ts" },
  ],
});

export default definePipeline({ id: "greek", name: "Greek", ...data, inputs: [published], routes: [greek] });

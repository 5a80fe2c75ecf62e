import { definePipeline, filesystemSink } from "ucd-pipelines/core";
import { CodePointMap, defineTable, lookup } from "ucd-pipelines/unicode";
import { data } from "./data.js";

// What split-graphemes.ts needs.
const breaks = defineTable({
  id: "breaks",
  async build({ ucd }) {
    // Unicode 15.1 added this property, and the rule that keeps Indic conjuncts together.
    const hasConjuncts = (await ucd.properties()).some(({ name }) => name === "Indic_Conjunct_Break");
    return {
      breakOf: lookup(await ucd.property("Grapheme_Cluster_Break")),
      conjunctOf: lookup(hasConjuncts ? await ucd.property("InCB") : CodePointMap.from([], "None")),
      isPictographic: lookup(await ucd.set("Extended_Pictographic")),
    };
  },
  outputs: [
    { id: "breaks", format: "module", sink: filesystemSink({ baseDir: "generated" }), path: "{version}/graphemes.ts" },
  ],
});

export default definePipeline({ id: "graphemes", name: "Grapheme breaks", ...data, routes: [breaks] });

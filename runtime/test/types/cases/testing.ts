import type { ParsedRow, PropertyJson } from "ucd-pipelines/core";
import { definePipelineRoute } from "ucd-pipelines/core";
import { propertyJsonResolver } from "ucd-pipelines/presets";
import { runRoute, runTable, runTransform } from "ucd-pipelines/testing";
import { sortByCodePoint } from "ucd-pipelines/transforms";
import { defineTable } from "ucd-pipelines/unicode";
import { base, toCount, toText, typeOf } from "./support.js";

const route = definePipelineRoute({ ...base, id: "r", resolver: propertyJsonResolver });
typeOf((await runRoute(route)).results).is<PropertyJson[]>();
typeOf((await runTable(defineTable({ id: "t", build: () => [1] }))).results).is<number[][]>();
typeOf((await runTransform(toCount, { text: "" })).results).is<{ count: number }[]>();
typeOf((await runTransform(toText, { rows: [{ count: 1 }] })).results).is<string[]>();
typeOf((await runTransform(sortByCodePoint, { text: "" })).results).is<ParsedRow[]>();
// @ts-expect-error it does not take the standard parser's rows
await runTransform(toText, { text: "" });

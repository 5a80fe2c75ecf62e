import { unicodeDataParser } from "@ucdjs/pipeline-presets";
import { expect, test } from "vitest";
import { rowsOf, runRoute } from "../support/stages.js";

const route = { parser: unicodeDataParser };
const FIRST = "3400;<CJK Ideograph Extension A, First>;Lo;0;L;;;;;N;;;;;";
const LAST = "4DBF;<CJK Ideograph Extension A, Last>;Lo;0;L;;;;;N;;;;;";
const LETTER = "0041;LATIN CAPITAL LETTER A;Lu;0;L;;;;;N;;;;0061;";

test("every field reaches meta", async () => {
  expect(await rowsOf("01C5;DZ;Lt;230;L;<compat> 0044 017E;;;;N;OLD DZ;a # note;01C4;01C6;01C5", route)).toEqual([
    {
      kind: "point",
      codePoint: "01C5",
      value: "Lt",
      meta: {
        characterName: "DZ",
        generalCategory: "Lt",
        canonicalCombiningClass: "230",
        bidiClass: "L",
        decompositionMapping: "<compat> 0044 017E",
        numericType: "",
        numericValue: "",
        bidiMirrored: "N",
        unicode1Name: "OLD DZ",
        isoComment: "a # note",
        simpleUppercaseMapping: "01C4",
        simpleLowercaseMapping: "01C6",
        simpleTitlecaseMapping: "01C5",
      },
    },
  ]);
});

test.each([
  ["7;7;7", "Decimal", "7"],
  [";2;2", "Digit", "2"],
  [";;1/2", "Numeric", "1/2"],
])("the numeric fields %s are %s", async (fields, numericType, numericValue) => {
  expect(await rowsOf(`00BD;N;No;0;ON;;${fields};N;;;;;`, route)).toMatchObject([
    { meta: { numericType, numericValue } },
  ]);
});

test("a First and its Last are one range", async () => {
  expect(await rowsOf(`${FIRST}\n${LAST}\n`, route)).toMatchObject([
    { kind: "range", start: "3400", end: "4DBF", value: "Lo", meta: { characterName: "CJK Ideograph Extension A" } },
  ]);
});

test.each([
  ["spaces around fields", LETTER.replaceAll(";", " ; ")],
  ["no last field", LETTER.slice(0, -1)],
  ["one more semicolon", `${LETTER};`],
  ["a comment", `${LETTER} # A`],
])("a line with %s reads as the clean one", async (_name, line) => {
  expect(await rowsOf(line, route)).toEqual(await rowsOf(LETTER, route));
});

test.each([
  ["a First at the end", `${LETTER}\n${FIRST}\n`, 2],
  ["a First before another character", `${FIRST}\n${LETTER}\n${LAST}`, 1],
  ["two Firsts", `${FIRST}\n${FIRST}\n${LAST}`, 1],
  ["the Last of another range", `${FIRST}\n${LAST.replace("A,", "B,")}`, 1],
  ["a Last alone", `${LETTER}\n${LAST}`, 2],
  ["a backward range", `${FIRST}\n${LAST.replace("4DBF", "0041")}`, 2],
  ["too few fields", `${LETTER}\n0042;B;Lu`, 2],
  ["too many fields", `${LETTER};x`, 1],
  ["a semicolon in the name", LETTER.replace("LATIN", "LATIN;"), 1],
  ["a web page", "<!DOCTYPE html>", 1],
])("%s is an error", async (_name, text, line) => {
  expect((await runRoute(text, route)).errors).toMatchObject([{ file: "Data.txt", line }]);
});

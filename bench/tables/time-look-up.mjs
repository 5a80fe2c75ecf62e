// Times one look-up in a process of its own, so that no other shapes its compiled code. Prints JSON.
// Usage: node time-look-up.mjs module <file> | trie <file> | width
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { median } from "../lib/measure.mjs";

const [kind, file] = process.argv.slice(2);
const OPEN = {
  module: async () => (await import(pathToFileURL(file))).get,
  async trie() {
    const trie = new (await import("unicode-trie")).UnicodeTrie(readFileSync(file));
    return (codePoint) => trie.get(codePoint);
  },
  width: async () => (await import("get-east-asian-width")).eastAsianWidth,
};

const started = performance.now();
const get = await OPEN[kind]();
const importMs = performance.now() - started;

// ASCII, Cyrillic, Han and emoji in equal parts, in a fixed order that no branch predictor learns.
const RANGES = [
  [0x20, 0x5f],
  [0x400, 0x100],
  [0x4e00, 0x5200],
  [0x1f300, 0x350],
];
let seed = 1;
const random = (count) => (seed = (seed * 48271) % 0x7fffffff) % count;
const text = Int32Array.from({ length: 100_000 }, () => {
  const [first, count] = RANGES[random(RANGES.length)];
  return first + random(count);
});

function pass(wanted) {
  let matches = 0;
  for (let index = 0; index < text.length; index++) matches += Number(get(text[index]) === wanted);
  return matches;
}

let matches = 0;
const times = Array.from({ length: 200 }, () => {
  const start = performance.now();
  matches = pass(get(0x4e00));
  return performance.now() - start;
});
console.log(JSON.stringify({ ns: (median(times) * 1e6) / text.length, importMs, matches }));

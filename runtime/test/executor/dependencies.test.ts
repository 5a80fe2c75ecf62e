import { byName, never } from "@ucdjs/pipeline-core";
import { standardParser } from "@ucdjs/pipeline-presets";
import { expect, test } from "vitest";
import { fail, joinValues, messages, route, run, source } from "../support/pipelines.js";

const reading = (id, other, options) =>
  route(id, { depends: [`route:${other}`], resolver: (ctx) => [ctx.getRouteData(other)], ...options });

test("getRouteData gives all of that route's results, for the same version", async () => {
  const routes = [reading("b", "a", { filter: byName("x") }), route("a")];
  const { data } = await run(routes, { versions: ["1", "2"], inputs: [source(["x", "y"])] });
  expect(data).toEqual(["1 a x", "1 a y", ["1 a x", "1 a y"], "2 a x", "2 a y", ["2 a x", "2 a y"]]);
});

test("an undeclared id throws, also when it is a dependency's dependency", async () => {
  const { errors } = await run([route("a"), reading("b", "a"), reading("c", "a", { depends: ["route:b"] })]);
  expect(errors).toMatchObject([{ routeId: "c", message: expect.stringMatching(/"route:a".*depends/) }]);
});

test.each([
  ["the list", (data) => data.pop()],
  ["a result", (data) => data[0].entries.reverse()],
])("route data is read-only: changing %s does not reach another dependant", async (_, change) => {
  const { data } = await run(
    [
      route("a", { resolver: () => ({ entries: [1, 2] }) }),
      reading("changes", "a", { resolver: (ctx) => change(ctx.getRouteData("a")) && [] }),
      reading("reads", "a", { resolver: (ctx) => JSON.stringify(ctx.getRouteData("a")) }),
    ],
    { concurrency: 1 },
  );
  expect(data.at(-1)).toBe(`[{"entries":[1,2]}]`);
});

test("a result that only getRouteData reads may be anything", async () => {
  const resolver = () => ({ map: new Map([["key", 1n]]), bytes: new Uint8Array([7]), pattern: /a/g });
  const use = ([{ map, bytes, pattern }]) => `${map.get("key")} ${bytes[0]} ${pattern.test("a")}`;
  const result = await run([
    route("a", { resolver }),
    reading("b", "a", { resolver: (ctx) => use(ctx.getRouteData("a")) }),
  ]);
  expect([result.status, result.data[1]]).toEqual(["completed", "1 7 true"]);
});

test("a route that matches no file gives [] to its dependants", async () => {
  const result = await run([route("a", { filter: never() }), reading("b", "a")]);
  expect(result).toMatchObject({ status: "completed", data: [[]], warnings: [{ routeId: "a" }] });
});

test("a failure stops its dependants, which say why, while other routes and versions finish", async () => {
  const first = route("a", { resolver: (ctx) => (ctx.version === "1" ? fail() : "fine") });
  const routes = [first, route("b", { depends: ["route:a"] }), route("c", { depends: ["route:b"] }), route("free")];
  const { status, data, errors } = await run(routes, { versions: ["1", "2"] });
  expect(status).toBe("failed");
  expect(data.sort()).toEqual(["1 free a.txt", "2 b a.txt", "2 c a.txt", "2 free a.txt", "fine"]);
  expect(errors).toMatchObject([
    {
      routeId: "a",
      version: "1",
      file: "a.txt",
      message: "boom",
      stack: expect.stringContaining("dependencies.test.ts"),
    },
    { routeId: "b", version: "1", message: expect.stringMatching(/"a" failed/) },
    { routeId: "c", version: "1", message: expect.stringMatching(/"b" failed/) },
  ]);
});

test("a fault in the data names its file and line", async () => {
  const inputs = [source({ "x/a.txt": "41; A\n\n<html>" })];
  const { errors } = await run([route("r", { parser: standardParser, resolver: joinValues })], { inputs });
  expect(errors).toMatchObject([
    { routeId: "r", version: "1", file: "x/a.txt", line: 3, message: expect.stringContaining("<html>") },
  ]);
});

test.each([
  ["text", /text/],
  [undefined, /undefined/],
  [{ code: 7 }, /7/],
  [Object.create(null), /./],
])("throwing %j is reported", async (thrown, message) => {
  const { status, errors } = await run([route("r", { resolver: () => Promise.reject(thrown) })]);
  expect([status, messages(errors)]).toEqual(["failed", expect.stringMatching(message)]);
});

test("thousands of like errors are cut short, with a count", async () => {
  const { errors } = await run([route("r", { resolver: fail })], {
    inputs: [source(Array.from({ length: 1200 }, (_, n) => `${n}.txt`))],
  });
  expect([errors.length, errors.at(-1).message]).toEqual([1001, expect.stringContaining("200")]);
});

class List {
  items = [1, 2, 3];
  flip() {
    return this.items.reverse();
  }
}

test.each([
  ["an array", () => ({ list: [1, 2, 3] }), ({ list }) => list.reverse()],
  ["a frozen object's array", () => Object.freeze({ list: [1, 2, 3] }), ({ list }) => list.reverse()],
  ["a Map's value", () => new Map([["k", [1, 2, 3]]]), (map) => map.get("k").reverse()],
  ["a Set", () => new Set([4, 3, 2, 1]), (set) => set.delete([...set][0]) && [...set]],
  ["a typed array", () => Uint8Array.of(1, 2, 3), (bytes) => bytes.reverse()],
  ["a dictionary", () => Object.assign(Object.create(null), { list: [1, 2, 3] }), ({ list }) => list.reverse()],
  ["a frozen instance's array", () => Object.freeze(new List()), (list) => list.flip()],
  ["an instance", () => new List(), (list) => list.flip()],
])("no job sees another's change to %s", async (_, resolver, change) => {
  const routes = [
    route("a", { filter: byName("x"), resolver }),
    reading("b", "a", { resolver: (ctx) => change(ctx.getRouteData("a")[0]).join() }),
  ];
  expect((await run(routes, { inputs: [source(["x", "y"])] })).data.slice(1)).toEqual(["3,2,1", "3,2,1"]);
});

test("an instance with private fields still works in a dependant", async () => {
  class Table {
    #size = 7;
    get size() {
      return this.#size;
    }
  }
  const routes = [
    route("a", { resolver: () => new Table() }),
    reading("b", "a", { resolver: (ctx) => ctx.getRouteData("a")[0].size }),
  ];
  expect((await run(routes)).data[1]).toBe(7);
});

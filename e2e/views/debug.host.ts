import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import path from "node:path";
import * as vscode from "vscode";
import { eventually } from "../harness/eventually.mjs";
import { addPipeline, command, expectHeading, inWorkspace, write } from "./host-support.js";

describe("debugging", () => {
  let stops, printed, tracker;
  const open = new Set();

  beforeEach(() => {
    [stops, printed] = [[], []];
    tracker = vscode.debug.registerDebugAdapterTrackerFactory("pwa-node", {
      createDebugAdapterTracker: (session) => ({
        onWillStartSession: () => open.add(session),
        onWillStopSession: () => open.delete(session),
        onDidSendMessage({ event, body }) {
          if (event === "stopped") stops.push({ session, threadId: body.threadId });
          if (event === "output") printed.push(body.output);
        },
      }),
    });
  });

  afterEach(() => {
    tracker.dispose();
    vscode.debug.removeBreakpoints(vscode.debug.breakpoints);
  });

  /** Gives the place as `name:line`. */
  function breakAt(name, text) {
    const lines = readFileSync(inWorkspace(name), "utf8").split("\n");
    const line = lines.findIndex((each) => each.includes(text));
    const location = new vscode.Location(vscode.Uri.file(inWorkspace(name)), new vscode.Position(line, 0));
    vscode.debug.addBreakpoints([new vscode.SourceBreakpoint(location)]);
    return `${name}:${line + 1}`;
  }

  const nextStop = () => eventually(() => stops.shift() ?? assert.fail("not stopped"));

  it("stops at each breakpoint and nowhere else, and shows console.log in the Debug Console", async () => {
    // Its types take up lines that the compiled text lacks.
    const types = "interface Unused {\n  a: 1;\n  b: 2;\n  c: 3;\n}\n";
    const steps = Array.from({ length: 12 }, (_, n) => `steps.push(${n});`).join("\n");
    await write("stepping.ts", `${types}export const steps: number[] = [];\n${steps}\n`);
    await write("plain.mjs", "// As written.\n\nexport const plain = Math.min(1);\n");
    const ref = await addPipeline("stops", {
      top: 'import { steps } from "./stepping";\nimport { plain } from "./plain.mjs";',
      resolver: '() => {\n  console.log("counted", steps.length);\n  return [plain];\n}',
    });
    const places = [
      breakAt("stepping.ts", "push(1)"),
      breakAt("plain.mjs", "Math.min"),
      breakAt("stops.ucd-pipeline.ts", "return [plain]"),
    ];
    const running = command("debug", ref);
    for (const place of places) {
      const { session, threadId } = await nextStop();
      const [top] = (await session.customRequest("stackTrace", { threadId })).stackFrames;
      assert.equal(`${path.basename(top.source.path)}:${top.line}`, place);
      await session.customRequest("continue", { threadId });
    }
    await running;
    await expectHeading("runs", ["stops"], /^\(pass\)/);
    assert.equal(printed.filter((text) => text.includes("counted 12")).length, 1, printed.join());
  });

  it("writes nothing more once it is disconnected at a breakpoint, however often", async function () {
    this.timeout(300_000);
    const ref = await addPipeline("halted", {
      top: 'import { writeFileSync } from "node:fs";',
      resolver: '() => {\n  writeFileSync("ran-on.txt", "");\n  return ["new"];\n}',
      output: 'format: "text", sink: filesystemSink({ baseDir: "halted" }), path: "out.txt"',
    });
    await write("halted/out.txt", "old");
    breakAt("halted.ucd-pipeline.ts", "ran-on.txt");
    const ways = [
      () => vscode.commands.executeCommand("workbench.action.debug.disconnect"),
      (session) => vscode.debug.stopDebugging(session),
      (session) => vscode.debug.stopDebugging(session.parentSession),
    ];
    for (let round = 0; round < 15; round++) {
      const running = command("debug", ref);
      const { session } = await nextStop();
      await eventually(() => assert.equal(vscode.debug.activeDebugSession?.id, session.id));
      await ways[round % ways.length](session);
      await running;
      await expectHeading("runs", ["halted"], /cancelled/);
      const traces = [readFileSync(inWorkspace("halted/out.txt"), "utf8"), existsSync(inWorkspace("ran-on.txt"))];
      assert.deepEqual(traces, ["old", false], `round ${round}`);
      await eventually(() => assert.equal(open.size, 0, `a session is left in round ${round}`));
    }
  });
});

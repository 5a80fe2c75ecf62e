// A program that uses the executor as a library. Usage: node library-program.mjs <compiled pipelines> [id…] [--json]
import { pathToFileURL } from "node:url";
import { createPipelineExecutor } from "../../dist/runtime/executor.js";

const [file, ...args] = process.argv.slice(2);
const ids = args.filter((arg) => !arg.startsWith("--"));
const exported = Object.values(await import(pathToFileURL(file).href));
const pipelines = await createPipelineExecutor().run(exported.filter(({ id }) => ids.length === 0 || ids.includes(id)));
const errors = pipelines.flatMap((pipeline) => pipeline.errors);
if (errors.length > 0) throw new Error(errors[0].message);
if (args.includes("--json")) console.log(JSON.stringify({ pipelines }));

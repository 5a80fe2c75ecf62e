import { isAbsolute } from "node:path";
import prettyBytes from "pretty-bytes";
import { isInside } from "../../../runtime/src/rules/projects.js";
import { consumersOf } from "../analysis/consumers.js";
import type { Output } from "../analysis/model/model.js";
import { shown } from "../analysis/model/texts.js";
import { expectedPaths, listPublished, templateOf, type OutputUse } from "../analysis/output-paths.js";
import { displayPath } from "../../../runtime/src/disk/file-identity.js";
import type { FeatureContext } from "./context.js";
import { code, codeBlock, inlineList, list, paragraphs } from "./markdown.js";
import { count } from "./words.js";

/** An output in Markdown: where its results go, who reads them, and what the last run made. */
export async function describeOutput(context: FeatureContext, use: OutputUse): Promise<string> {
  const { pipeline, route, output } = use;
  const inPipeline = pipeline.status === "loose" ? "" : ` in ${code(shown(pipeline.id))}`;
  const consumers = consumersOf(context.index, pipeline, output.id.text).map((consumer) => shown(consumer.pipeline.id));
  const none = context.index.complete ? "No consumers." : "Still looking for consumers.";
  const facts = [output.format && (output.format === "json" ? "JSON" : "Text"), describeSink(output)]
    .filter(Boolean)
    .join(", ");
  return paragraphs(
    `**Output** ${code(shown(output.id))} of route ${code(shown(route.id))}${inPipeline}`,
    await describePaths(context, use),
    [facts && `${facts}.`, consumers.length > 0 ? `Consumed by ${inlineList(consumers)}.` : none].join(" ").trim(),
    describeLastRun(context, use),
  );
}

function describeSink({ sink, baseDir }: Output): string | undefined {
  if (sink !== "filesystem") return sink && "kept in memory";
  if (baseDir === undefined) return "written to a folder that only a run can tell";
  return baseDir === "." ? "written to the project folder" : `written to ${code(baseDir)}`;
}

async function describePaths({ index, functionPaths }: FeatureContext, use: OutputUse): Promise<string> {
  if (use.output.path.kind === "function") {
    const preview = await functionPaths.preview(use);
    if ("reason" in preview) return `The path is a function, ${preview.reason}.`;
    if ("error" in preview) return `The path is a function, which could not be previewed: ${code(preview.error)}`;
    return listPaths(preview.paths);
  }
  if (templateOf(use.output) === undefined) return "Only a run can tell its paths.";
  return listPaths(expectedPaths(use, listPublished(index)));
}

function listPaths(paths: { version?: string; path: string }[]): string {
  if (paths.length === 0) return "Its route matches no file, so it has no paths.";
  return list(
    [
      ...new Set(
        paths.map(({ version, path }) => (version === undefined ? code(path) : `${code(version)} → ${code(path)}`)),
      ),
    ],
    12,
  );
}

function describeLastRun({ lastRuns }: FeatureContext, use: OutputUse): string | undefined {
  const made = lastRuns.outputOf(use);
  const [first] = made?.samples ?? [];
  if (!made) return undefined;
  const stale = lastRuns.of(use.pipeline)?.stale ? " (stale: the source has changed since)" : "";
  return paragraphs(
    `**Last run**${stale}: ${count(made.count, "file")}`,
    list(
      made.samples.map(({ locator, size }) => `${code(shortLocator(locator, use))} ${prettyBytes(size)}`),
      5,
    ),
    first?.firstLines && codeBlock(first.firstLines, use.output.format === "json" ? "json" : "text"),
  );
}

function shortLocator(locator: string, { pipeline }: OutputUse): string {
  return isAbsolute(locator) && isInside(pipeline.project, locator) ? displayPath(pipeline.project, locator) : locator;
}

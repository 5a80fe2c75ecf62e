import { resolve } from "node:path";
import type { Fix, Problem } from "../../project/problem.js";
import { contains } from "../../project/span.js";
import { SOME_STRING } from "../evaluator/strings.js";
import type { Pipeline, Text } from "../model/model.js";
import { origin, replacePart, shown } from "../model/texts.js";
import { expectedPaths, outputUses, type ExpectedPath, type OutputUse } from "../output-paths.js";
import { report } from "./report.js";

interface Write extends OutputUse, ExpectedPath {
  template: Text;
}

/** `path-collision`: only where both results are sure to exist, and their paths are fully known. */
export function pathCollisions(pipeline: Pipeline): Problem[] {
  if (pipeline.partial || !pipeline.routesExact || pipeline.include?.opaque) return [];
  const firstWrites = new Map<string, Write>();
  const problems = new Map<Text, Problem[]>();
  for (const [position, use] of outputUses(pipeline).entries()) {
    for (const write of writesOf(use)) {
      // An unknown folder is still the same for every result of its output.
      const file =
        use.output.baseDir === undefined
          ? `${position}:${write.path}`
          : resolve(pipeline.project, use.output.baseDir, write.path);
      const first = firstWrites.get(file);
      if (!first) firstWrites.set(file, write);
      else if (!problems.has(write.template) && bothHappen(first, write))
        problems.set(write.template, collision(first, write));
    }
  }
  return [...problems.values()].flat();
}

function writesOf(use: OutputUse): Write[] {
  const { pipeline, route, output } = use;
  if (output.sink !== "filesystem") return [];
  if (!route.outputsExact || route.filter.opaque || route.results.count === "maybe-none") return [];
  const { path } = output;
  // A function is marked as a whole, and has no literal for a fix to edit.
  const template =
    path.kind === "template" ? path.template : { ...SOME_STRING, sites: path.kind === "function" ? [path.span] : [] };
  const called = pipeline.functionPaths?.find((other) => other.route === route && other.output === output)?.paths;
  const paths = path.kind === "template" ? expectedPaths(use) : (called ?? []);
  const isSure = ({ concrete, input }: ExpectedPath): boolean =>
    concrete && (input?.certain ?? !pipeline.sources.every(({ files }) => files));
  return paths.filter(isSure).map((expected) => ({ ...use, ...expected, template }));
}

/** Files that are only named by filters may be alternatives, as when a file was renamed between versions. */
function bothHappen(a: Write, b: Write): boolean {
  const isListed = ({ input }: Write): boolean => input !== undefined && !input.guessed;
  // Where the data decides how many results there are, another file or route may give none.
  const isOtherJob = a.route !== b.route || a.input?.file.path !== b.input?.file.path;
  if (isOtherJob && [a, b].some(({ route }) => route.results.count !== "exact")) return false;
  if (a.version !== b.version || (isListed(a) && isListed(b))) return true;
  if (a.route === b.route) return a.input?.file.name === b.input?.file.name;
  return a.pipeline.versions?.length === 1 || a.route.filter.description === b.route.filter.description;
}

function collision(first: Write, second: Write): Problem[] {
  const { template, path } = second;
  if (first.output !== second.output || first.route !== second.route) {
    const message = `This output and "${shown(first.output.id)}" of route "${shown(first.route.id)}" both write "${path}".`;
    return report("path-collision", origin(template), message, {
      related: [[origin(first.template), "The other output's path is here."]],
      fixes: first.route === second.route ? [] : insertPlaceholder(template, "{routeId}"),
    });
  }
  if (first.version !== second.version) {
    const advice =
      second.output.path.kind === "function" ? "Put the version in the path." : "Add {version} to the path.";
    const message = `Versions "${first.version}" and "${second.version}" both write "${path}". ${advice}`;
    return report("path-collision", origin(template), message, {
      related: [[origin(first.pipeline.versions?.[0]), "The pipeline's versions are here."]],
      fixes: insertPlaceholder(template, "{version}"),
    });
  }
  const [a, b] = [first, second].map(({ input }) => input?.file.path);
  const culprits = a === b ? "Two results of the resolver" : `The results for "${a}" and "${b}"`;
  return report("path-collision", origin(template), `${culprits} both write "${path}".`, {
    fixes: insertPlaceholder(template, a === b ? "{outputIndex}" : "{file.path}"),
  });
}

/** Puts the placeholder before the file name, else before its extension, but never into a string that the path only borrows. */
function insertPlaceholder(template: Text, placeholder: string): Fix[] {
  const [name, extension] = [template.text.lastIndexOf("/") + 1, template.text.lastIndexOf(".")];
  const edits = [
    replacePart(template, name, name, `${placeholder}/`),
    replacePart(template, extension, extension, `-${placeholder}`),
  ];
  const edit = edits.find((candidate) => contains(origin(template), candidate?.span));
  return edit ? [{ title: `Insert ${placeholder}`, edits: [edit] }] : [];
}

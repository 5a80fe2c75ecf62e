import "@vscode/codicons/dist/codicon.css";
import "./graph.css";
import type { FromWebview, Graph, GraphStates, ToWebview } from "../src/model/graph-messages.js";
import { drawIsland, showStates } from "./draw.js";
import { layOut } from "./layout.js";
import { Navigation } from "./navigation.js";

/** What the user chose. It outlives the page, which VS Code throws away while it is hidden. */
interface Choices {
  expanded: Record<string, boolean>;
  filter: string;
  zoom?: number;
}

/** With more nodes than this, pipelines start collapsed. */
const FEW_NODES = 40;
/** Below this zoom, text is hard to read: scrolling is better. */
const READABLE_ZOOM = 0.75;

const editor = acquireVsCodeApi<Choices, FromWebview>();
const choices = editor.getState() ?? { expanded: {}, filter: "" };
const byId = (id: string): HTMLElement => document.getElementById(id)!;
const canvas = byId("canvas");
const filter = Object.assign(byId("filter") as HTMLInputElement, { value: choices.filter });
const navigation = new Navigation(byId("viewport"), canvas, (zoom) =>
  editor.setState(Object.assign(choices, { zoom })),
);
let graph: Graph = { pipelines: [], links: [] };
let states: GraphStates = {};

/** The pipelines that match the filter, with their publishers and consumers. */
function shownGraph(): Graph {
  const text = choices.filter.trim().toLowerCase();
  const matching = graph.pipelines.filter((pipeline) =>
    [pipeline, ...pipeline.nodes].some(({ label }) => label.toLowerCase().includes(text)),
  );
  const matched = new Set(matching.map(({ id }) => id));
  const links = graph.links.filter(({ from, to }) => matched.has(from) || matched.has(to));
  const shown = new Set([...matched, ...links.flatMap(({ from, to }) => [from, to])]);
  return { pipelines: graph.pipelines.filter(({ id }) => shown.has(id)), links };
}

function buttonOf(id: string | undefined, action: string | undefined): HTMLElement | undefined {
  return [...canvas.querySelectorAll("button")].find(({ dataset }) => dataset.id === id && dataset.action === action);
}

function draw(): void {
  const focused = document.hasFocus() ? (document.activeElement as HTMLElement | null)?.dataset : undefined;
  const shown = shownGraph();
  const few = shown.pipelines.flatMap(({ nodes }) => nodes).length <= FEW_NODES;
  canvas.replaceChildren(...layOut(shown, (id) => choices.expanded[id] ?? few).map(drawIsland));
  const total = graph.pipelines.length;
  if (shown.pipelines.length === 0)
    canvas.append(total === 0 ? "There are no pipelines in this workspace." : "Nothing matches the filter.");
  byId("count").textContent =
    `${shown.pipelines.length < total ? `${shown.pipelines.length} of ` : ""}${total} pipeline${total === 1 ? "" : "s"}`;
  showStates(canvas, states);
  if (choices.zoom) navigation.zoomTo(choices.zoom);
  else navigation.fit(READABLE_ZOOM, false);
  buttonOf(focused?.id, focused?.action)?.focus();
  editor.setState(choices);
}

function setExpanded(ids: string[], expanded: boolean): void {
  for (const id of ids) choices.expanded[id] = expanded;
  draw();
}

function focusOn(id: string): void {
  if (!shownGraph().pipelines.some((pipeline) => pipeline.id === id)) choices.filter = filter.value = "";
  setExpanded([id], true);
  const header = buttonOf(id, "reveal");
  header?.focus({ preventScroll: true });
  header?.closest(".card")?.scrollIntoView({ block: "nearest", inline: "nearest" });
}

window.addEventListener("message", ({ data }: MessageEvent<ToWebview>) => {
  if (data.type === "focus") focusOn(data.id);
  if (data.type === "states") showStates(canvas, (states = data.states));
  if (data.type === "graph") {
    graph = data.graph;
    draw();
    performance.mark("drawn");
  }
});

canvas.addEventListener("click", ({ target }) => {
  const button = (target as Element).closest("button");
  const { id, action } = button?.dataset ?? {};
  if (!id) return;
  if (action === "toggle") setExpanded([id], button?.ariaExpanded !== "true");
  else editor.postMessage({ type: action as "reveal" | "run" | "cancel", id });
});

filter.addEventListener("input", () => {
  choices.filter = filter.value;
  draw();
});

const TOOLS: Record<string, () => void> = {
  "expand-all": () =>
    setExpanded(
      shownGraph().pipelines.map(({ id }) => id),
      true,
    ),
  "collapse-all": () =>
    setExpanded(
      shownGraph().pipelines.map(({ id }) => id),
      false,
    ),
  "zoom-in": () => navigation.step(1),
  "zoom-out": () => navigation.step(-1),
  "screen-full": () => {
    navigation.fit();
    navigation.step(0);
  },
};
for (const [id, act] of Object.entries(TOOLS)) byId(id).addEventListener("click", act);

editor.postMessage({ type: "ready" });

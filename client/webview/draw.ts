import type { Point } from "@dagrejs/dagre";
import type { GraphStates } from "../src/model/graph-messages.js";
import type { Box, Card, Island } from "./layout.js";

const ICONS: Record<string, string> = {
  pipeline: "circle-large-outline",
  source: "database",
  route: "git-merge",
  output: "file",
  queued: "history",
  running: "loading codicon-modifier-spin",
  completed: "pass",
  failed: "error",
  skipped: "debug-step-over",
  cancelled: "circle-slash",
  interrupted: "debug-disconnect",
};

function element(tag: string, className: string, ...children: (Node | string)[]): HTMLElement {
  const created = Object.assign(document.createElement(tag), { className });
  created.append(...children);
  return created;
}

function placed(target: HTMLElement, { x, y, width, height }: Box): HTMLElement {
  Object.assign(target.style, { left: `${x}px`, top: `${y}px`, width: `${width}px`, height: `${height}px` });
  return target;
}

function curve(points: Point[]): string {
  const segments = points.map(({ x, y }, index) => {
    const from = points[index - 1];
    return from ? `C${(from.x + x) / 2},${from.y} ${(from.x + x) / 2},${y} ${x},${y}` : `M${x},${y}`;
  });
  return `${segments.join(" ")} m-5,-3.5 l5,3.5 l-5,3.5`;
}

function drawLines(lines: Point[][], className: string): SVGElement {
  const svg = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  svg.setAttribute("class", className);
  svg.ariaHidden = "true";
  for (const line of lines)
    svg.appendChild(document.createElementNS(svg.namespaceURI, "path")).setAttribute("d", curve(line));
  return svg;
}

function button(className: string, action: string, id: string, ...children: Node[]): HTMLElement {
  const created = element("button", className, ...children);
  Object.assign(created.dataset, { action, id });
  return created;
}

function drawNode({ id, label, detail }: { id: string; label: string; detail: string }, kind: string): HTMLElement {
  const text = element("span", "text", element("span", "label", label), element("span", "detail"));
  const node = button(`node ${kind}`, "reveal", id, element("span", "icon"), text);
  Object.assign(node.dataset, { kind, label, detail });
  return node;
}

function drawCard({ pipeline, box, nodes, lines }: Card): HTMLElement {
  const expanded = nodes.size > 0;
  const toggle = button(`tool codicon codicon-chevron-${expanded ? "down" : "right"}`, "toggle", pipeline.id);
  Object.assign(toggle, { ariaExpanded: String(expanded), ariaLabel: `Routes of ${pipeline.label}` });
  const header = element("header", "", toggle, drawNode(pipeline, "pipeline"), button("tool play", "run", pipeline.id));
  const drawn = [...nodes.values()].map((each) => placed(drawNode(each.node, each.node.kind), each.box));
  const card = element("section", expanded ? "card expanded" : "card", header, drawLines(lines, "edges"), ...drawn);
  card.ariaLabel = pipeline.label;
  return placed(card, box);
}

export function drawIsland({ width, height, cards, lines }: Island): HTMLElement {
  return placed(element("div", "island", ...cards.map(drawCard), drawLines(lines, "links")), {
    x: 0,
    y: 0,
    width,
    height,
  });
}

/** Changes no size, so a run never moves what the user is looking at. */
export function showStates(canvas: HTMLElement, states: GraphStates): void {
  for (const node of canvas.querySelectorAll<HTMLElement>(".node")) {
    const { id = "", kind = "", label, detail = "" } = node.dataset;
    const state = states[id];
    node.dataset.status = state?.status ?? "";
    node.querySelector(".icon")!.className = `icon codicon codicon-${ICONS[state?.status ?? kind]}`;
    node.querySelector(".detail")!.textContent = state?.text ?? detail;
    node.title = [label, detail, state?.text].filter(Boolean).join("\n");
    node.ariaLabel = [`${kind} ${label}`, detail, state?.status, state?.text].filter(Boolean).join(", ");
    if (kind !== "pipeline") continue;
    const play = node.nextElementSibling as HTMLElement;
    const active = state?.status === "running" || state?.status === "queued";
    play.dataset.action = active ? "cancel" : "run";
    play.className = `tool play codicon codicon-${active ? "debug-stop" : "play"}`;
    play.title = play.ariaLabel = `${active ? "Cancel" : "Run"} ${label}`;
  }
}

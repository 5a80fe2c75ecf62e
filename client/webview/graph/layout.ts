/** Lays out the inside of each card, and finds the column of each card among those it is linked to. */
import {
  type EdgeLabel,
  Graph as Dagre,
  type GraphLabel,
  graphlib,
  layout,
  type NodeLabel,
  type Point,
} from "@dagrejs/dagre";
import type { Graph, GraphLink, GraphNode, GraphPipeline } from "../../src/model/graph-messages.js";

export interface Box extends Point {
  width: number;
  height: number;
}

/** A pipeline: a header and, when it is expanded, its nodes. Their boxes and `lines` are relative to the card. */
export interface Card {
  pipeline: GraphPipeline;
  box: Box;
  nodes: Map<string, { node: GraphNode; box: Box }>;
  lines: Point[][];
}

/** Pipelines that are linked to each other. The page flows islands like words, so many small ones fill the window. */
export interface Island {
  width: number;
  height: number;
  cards: Card[];
  lines: Point[][];
}

type Layered = Dagre<GraphLabel, NodeLabel, EdgeLabel>;

/** Between two columns of cards. */
export const COLUMN_GAP = 48;

const HEADER_HEIGHT = 46;
const NODE_HEIGHT = 40;
const PADDING = 12;
/** `margin` is the room for icons and buttons. */
const HEADER_WIDTH = { least: 210, most: 340, margin: 92 };
const NODE_WIDTH = { least: 110, most: 220, margin: 46 };
/** A detail is in smaller and lighter type than a label. */
const DETAIL_SCALE = 0.8;
/** How much of a gap between columns is kept for a line's bend. */
const BEND = 24;

const ruler = new OffscreenCanvas(0, 0).getContext("2d")!;

function widthOf({ label, detail }: GraphNode | GraphPipeline, { least, most, margin }: typeof NODE_WIDTH): number {
  ruler.font = `600 13px ${getComputedStyle(document.body).fontFamily}`;
  const text = Math.max(ruler.measureText(label).width, DETAIL_SCALE * ruler.measureText(detail).width);
  return Math.ceil(Math.min(most, Math.max(least, margin + text)));
}

function layered(options: GraphLabel): Layered {
  return new Dagre<GraphLabel, NodeLabel, EdgeLabel>()
    .setGraph({ rankdir: "LR", edgesep: 6, ...options })
    .setDefaultEdgeLabel(() => ({}));
}

/** dagre gives centres. */
function boxOf({ x = 0, y = 0, width, height }: NodeLabel, top = 0): Box {
  return { x: x - width / 2, y: y - height / 2 + top, width, height };
}

const leftOf = (box: Box): Point => ({ x: box.x, y: box.y + box.height / 2 });
const rightOf = (box: Box): Point => ({ x: box.x + box.width, y: box.y + box.height / 2 });

/** Where an edge passes the columns between its ends. dagre also gives a point in each gap, which would be a kink. */
function passes(graph: Layered, from: string, to: string, top = 0): Point[] {
  const points = graph.edge(from, to).points?.slice(1, -1) ?? [];
  return points.flatMap(({ x, y }, index) => {
    const isInGap = index % 2 === 0;
    if (isInGap) return [];
    const toNearerGap = Math.min(x - points[index - 1]!.x, points[index + 1]!.x - x);
    const reach = Math.max(0, toNearerGap - BEND);
    return [
      { x: x - reach, y: y + top },
      { x: x + reach, y: y + top },
    ];
  });
}

function layOutCard(pipeline: GraphPipeline, expanded: boolean): Card {
  const box = { x: 0, y: 0, width: widthOf(pipeline, HEADER_WIDTH), height: HEADER_HEIGHT };
  const nodes: Card["nodes"] = new Map();
  if (!expanded || pipeline.nodes.length === 0) return { pipeline, box, nodes, lines: [] };

  const graph = layered({ nodesep: 8, ranksep: 36, marginx: PADDING, marginy: PADDING });
  for (const node of pipeline.nodes) graph.setNode(node.id, { width: widthOf(node, NODE_WIDTH), height: NODE_HEIGHT });
  for (const { from, to } of pipeline.edges) graph.setEdge(from, to);
  // All outputs end in one column, so that a link to another pipeline leaves the card without crossing a node.
  graph.setNode("end", { width: 0, height: 0 });
  for (const { id, kind } of pipeline.nodes) if (kind === "output") graph.setEdge(id, "end", { weight: 4 });
  // Without its search for fewer crossings, dagre keeps the order of the source text.
  layout(graph, { disableOptimalOrderHeuristic: true });

  for (const node of pipeline.nodes) {
    const nodeBox = boxOf(graph.node(node.id), HEADER_HEIGHT);
    nodes.set(node.id, { node, box: nodeBox });
    box.width = Math.max(box.width, rightOf(nodeBox).x + PADDING);
  }
  box.height += graph.graph().height ?? 0;
  const lines = pipeline.edges.map(({ from, to }) => [
    rightOf(nodes.get(from)!.box),
    ...passes(graph, from, to, HEADER_HEIGHT),
    leftOf(nodes.get(to)!.box),
  ]);
  return { pipeline, box, nodes, lines };
}

/** From a node straight out to the side of its card; a collapsed card has only the side. */
function stub(card: Card, nodeId: string | undefined, side: (box: Box) => Point): Point[] {
  const node = nodeId === undefined ? undefined : card.nodes.get(nodeId);
  if (!node) return [side({ ...card.box, height: HEADER_HEIGHT })];
  const start = side({ ...node.box, x: card.box.x + node.box.x, y: card.box.y + node.box.y });
  return [start, { x: side(card.box).x, y: start.y }];
}

function layOutIsland(cards: Map<string, Card>, links: GraphLink[]): Island {
  const graph = layered({ nodesep: 12, ranksep: COLUMN_GAP });
  for (const [id, { box }] of cards) graph.setNode(id, { width: box.width, height: box.height });
  for (const { from, to } of links) graph.setEdge(from, to);
  layout(graph);
  for (const [id, card] of cards) card.box = boxOf(graph.node(id));

  const lines = links.flatMap(({ from, to, outputs, source }) => {
    const publisher = cards.get(from)!;
    const starts = publisher.nodes.size > 0 && outputs.length > 0 ? outputs : [undefined];
    const onward = [...passes(graph, from, to), ...stub(cards.get(to)!, source, leftOf).reverse()];
    return starts.map((output) => [...stub(publisher, output, rightOf), ...onward]);
  });
  const { width = 0, height = 0 } = graph.graph();
  return { width, height, cards: [...cards.values()], lines };
}

/** The largest island comes first. */
export function layOut({ pipelines, links }: Graph, isExpanded: (id: string) => boolean): Island[] {
  const byId = new Map(pipelines.map((pipeline) => [pipeline.id, pipeline]));
  const whole = new Dagre();
  whole.setNodes([...byId.keys()]);
  for (const { from, to } of links) whole.setEdge(from, to);

  const groups = graphlib.alg.components(whole).sort((a, b) => b.length - a.length);
  return groups.map((ids) => {
    const cards = new Map(ids.map((id) => [id, layOutCard(byId.get(id)!, isExpanded(id))]));
    const ownLinks = links.filter(({ from, to }) => cards.has(from) && from !== to);
    return layOutIsland(cards, ownLinks);
  });
}

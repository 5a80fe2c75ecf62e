import {
  type EdgeLabel,
  Graph as Dagre,
  type GraphLabel,
  graphlib,
  layout,
  type NodeLabel,
  type Point,
} from "@dagrejs/dagre";
import type { Graph, GraphLink, GraphNode, GraphPipeline } from "../src/model/graph-messages.js";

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

const HEADER_HEIGHT = 46;
const NODE_HEIGHT = 40;
const PADDING = 12;

const ruler = new OffscreenCanvas(0, 0).getContext("2d")!;

function widthOf(
  { label, detail }: { label: string; detail: string },
  least: number,
  most: number,
  margin: number,
): number {
  ruler.font = `600 13px ${getComputedStyle(document.body).fontFamily}`;
  return Math.ceil(
    Math.min(
      most,
      Math.max(least, margin + Math.max(ruler.measureText(label).width, 0.8 * ruler.measureText(detail).width)),
    ),
  );
}

type Layered = Dagre<GraphLabel, NodeLabel, EdgeLabel>;

function layered(options: GraphLabel): Layered {
  return new Dagre<GraphLabel, NodeLabel, EdgeLabel>()
    .setGraph({ rankdir: "LR", edgesep: 6, ...options })
    .setDefaultEdgeLabel(() => ({}));
}

function boxOf({ x = 0, y = 0, width, height }: NodeLabel, top = 0): Box {
  return { x: x - width / 2, y: y - height / 2 + top, width, height };
}

const leftOf = (box: Box): Point => ({ x: box.x, y: box.y + box.height / 2 });
const rightOf = (box: Box): Point => ({ x: box.x + box.width, y: box.y + box.height / 2 });

/** Where an edge passes the columns between its ends. dagre also gives a point in each gap, which would put a kink in the curve. */
function passes(graph: Layered, from: string, to: string, top = 0): Point[] {
  const points = graph.edge(from, to).points?.slice(1, -1) ?? [];
  return points.flatMap(({ x, y }, index) => {
    if (index % 2 === 0) return [];
    const reach = Math.max(0, Math.min(x - points[index - 1]!.x, points[index + 1]!.x - x) - 24);
    return [
      { x: x - reach, y: y + top },
      { x: x + reach, y: y + top },
    ];
  });
}

function layOutCard(pipeline: GraphPipeline, expanded: boolean): Card {
  const box = { x: 0, y: 0, width: widthOf(pipeline, 210, 340, 92), height: HEADER_HEIGHT };
  if (!expanded || pipeline.nodes.length === 0) return { pipeline, box, nodes: new Map(), lines: [] };
  const graph = layered({ nodesep: 8, ranksep: 36, marginx: PADDING, marginy: PADDING });
  for (const node of pipeline.nodes)
    graph.setNode(node.id, { width: widthOf(node, 110, 220, 46), height: NODE_HEIGHT });
  for (const { from, to } of pipeline.edges) graph.setEdge(from, to);
  // All outputs end in one column, so that a link to another pipeline leaves the card without crossing a node.
  graph.setNode("end", { width: 0, height: 0 });
  for (const { id } of pipeline.nodes.filter(({ kind }) => kind === "output")) graph.setEdge(id, "end", { weight: 4 });
  layout(graph);

  const nodes = new Map(
    pipeline.nodes.map((node) => [node.id, { node, box: boxOf(graph.node(node.id), HEADER_HEIGHT) }]),
  );
  const lines = pipeline.edges.map(({ from, to }) => {
    return [rightOf(nodes.get(from)!.box), ...passes(graph, from, to, HEADER_HEIGHT), leftOf(nodes.get(to)!.box)];
  });
  box.width = Math.max(box.width, ...[...nodes.values()].map((each) => rightOf(each.box).x + PADDING));
  box.height += graph.graph().height ?? 0;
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
  const graph = layered({ nodesep: 12, ranksep: 48 });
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
  return { width: graph.graph().width ?? 0, height: graph.graph().height ?? 0, cards: [...cards.values()], lines };
}

export function layOut({ pipelines, links }: Graph, isExpanded: (id: string) => boolean): Island[] {
  const whole = new Dagre();
  const byId = new Map(pipelines.map((pipeline) => [pipeline.id, pipeline]));
  whole.setNodes([...byId.keys()]);
  for (const { from, to } of links) whole.setEdge(from, to);
  return graphlib.alg
    .components(whole)
    .sort((a, b) => b.length - a.length)
    .map((ids) => {
      const cards = new Map(ids.map((id) => [id, layOutCard(byId.get(id)!, isExpanded(id))]));
      return layOutIsland(
        cards,
        links.filter(({ from, to }) => cards.has(from) && from !== to),
      );
    });
}

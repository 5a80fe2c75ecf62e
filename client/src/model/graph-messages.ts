/** What the extension and the graph's webview tell each other. Plain data only: the webview imports this file. */

export interface GraphNode {
  id: string;
  kind: "source" | "route" | "table" | "output";
  label: string;
  detail: string;
}

export interface GraphPipeline {
  id: string;
  label: string;
  detail: string;
  nodes: GraphNode[];
  edges: { from: string; to: string }[];
}

/** From a publisher to a consumer. `outputs` and `source` are the nodes at the two ends. */
export interface GraphLink {
  from: string;
  to: string;
  outputs: string[];
  source: string;
}

export interface Graph {
  pipelines: GraphPipeline[];
  links: GraphLink[];
}

/** By the id of a pipeline or a route. */
export type GraphStates = Record<string, { status: string; text: string }>;

export type ToWebview =
  | { type: "graph"; graph: Graph }
  | { type: "states"; states: GraphStates }
  | { type: "focus"; id: string };

export type FromWebview = { type: "ready" } | { type: "reveal" | "run" | "cancel"; id: string };

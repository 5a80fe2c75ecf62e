import * as vscode from "vscode";
import type { PipelineRef } from "../../../server/src/lsp/extensions.js";
import type { Catalog } from "../language/catalog.js";
import { samePipeline } from "../model/pipeline-ref.js";
import { oneLine } from "../model/text.js";
import { OutputFilter } from "../model/tree/output-filter.js";
import { outputTree } from "../model/tree/output-tree.js";
import type { Watcher } from "../runs/watcher.js";
import { TreeView } from "./tree-view.js";

export class OutputExplorer extends TreeView {
  private readonly state: { filter: string };

  constructor(catalog: Catalog, watcher: Watcher) {
    const state = { filter: "" };
    super("ucdPipelines.outputs", async () =>
      outputTree(await catalog.pipelines(), {
        filter: OutputFilter.parse(state.filter),
        isWatched: (ref) => watcher.isWatching(ref),
      }),
    );
    this.state = state;
  }

  get filter(): string {
    return this.state.filter;
  }

  set filter(text: string) {
    this.state.filter = text.trim();
    this.view.description = this.filter && `Filter: ${oneLine(this.filter)}`;
    void vscode.commands.executeCommand("setContext", "ucdPipelines.filtered", this.filter !== "");
    this.refresh();
  }

  revealPipeline(ref: PipelineRef): Promise<void> {
    return this.reveal(({ subject }) => subject.pipeline !== undefined && samePipeline(subject.pipeline, ref), {
      select: false,
      focus: false,
    });
  }
}

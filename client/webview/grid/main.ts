import "./grid.css";
import type { StageSummary } from "../../../runtime/src/protocol/grid.js";
import type { GridView } from "../../src/model/grid-messages.js";
import { element } from "../dom.js";
import { choices, choose, panel, views } from "./connection.js";
import { noticesOf, placeholderOf } from "./notices.js";
import { SheetView } from "./sheet-view.js";
import { StageTabs } from "./stage-tabs.js";
import { Toolbar } from "./toolbar.js";

/** Until a refresh has taken this long, the old rows stay in view. */
const SLOW_MS = 2000;

let view: GridView | undefined;
let isSlow = false;
let slowTimer: number | undefined;
/** The overview and stage whose rows are drawn. */
let drawn = "";

const toolbar = new Toolbar();
const tabs = new StageTabs((index) => selectStage(index, 0));
const notices = element("div", "notices");
const sheetView = new SheetView(openLine);
const instead = element("div", "instead");
notices.role = "alert";
sheetView.root.hidden = true;
document.body.append(toolbar.root, tabs.root, notices, sheetView.root, instead);

/** Two transforms may have one id. */
function keyOf(stages: StageSummary[], index: number): string {
  const { name } = stages[index]!;
  return `${name} ${stages.slice(0, index).filter((other) => other.name === name).length}`;
}

/** The chosen one; until the user chooses, the last that has rows to show. */
function selectedStage(stages: StageSummary[]): number {
  const chosen = stages.findIndex((_, index) => keyOf(stages, index) === choices.stage);
  if (chosen >= 0) return chosen;
  const lastWithRows = stages.findLastIndex(({ count, status }) => count > 0 && status === "completed");
  return lastWithRows >= 0 ? lastWithRows : stages.length - 1;
}

function emptyTextOf(stages: StageSummary[], index: number): string {
  const { status } = stages[index]!;
  if (status === "failed") return "This stage failed. The stages before it still have their rows.";
  if (status === "cut short") return "An earlier stage failed.";
  const previous = stages[index - 1];
  return previous && previous.count > 0 ? `Choose "${previous.name}" to see what this stage was given.` : "";
}

function selectStage(index: number, top: number): void {
  choose({ stage: keyOf(view!.overview!.stages, index), top });
  drawn = "";
  draw();
}

/** A file that is not on disk cannot be opened, but its lines are the first stage. */
function openLine(line: number): void {
  if (view?.overview?.localPath) return void panel.openLine(line);
  sheetView.setFilter("");
  selectStage(0, line - 1);
}

function draw(): void {
  if (!view) return;
  const { status, progress, generation } = view;
  const overview = status === "shown" || (status === "loading" && !isSlow) ? view.overview : undefined;
  const stages = overview?.stages ?? [];
  const selected = selectedStage(stages);
  const stage = stages[selected];

  toolbar.show(view);
  if (view.kind === "preview") tabs.show(overview ? stages : progress, selected);
  else tabs.show([], -1);
  notices.replaceChildren(...(overview ? noticesOf(overview, stage?.note) : []));
  sheetView.root.hidden = !stage;
  instead.hidden = Boolean(stage);
  if (!stage) {
    drawn = "";
    const shownAs = `${status} ${isSlow}`;
    // Progress comes many times a second, and a button that is replaced while pressed is never clicked.
    if (instead.dataset.shownAs !== shownAs) instead.replaceChildren(placeholderOf(view, isSlow));
    instead.dataset.shownAs = shownAs;
  } else if (drawn !== `${generation} ${selected}`) {
    drawn = `${generation} ${selected}`;
    sheetView.show({ generation, stage: selected, sheets: stage.sheets, emptyText: emptyTextOf(stages, selected) });
  }
}

function show(next: GridView): void {
  if (next.status !== view?.status) {
    clearTimeout(slowTimer);
    isSlow = false;
    if (next.status === "loading" && next.kind === "preview") slowTimer = setTimeout(showSlow, SLOW_MS);
  }
  // The one preview panel shows route after route, and what was chosen for one seldom fits the next.
  const isAnother = view && (view.title !== next.title || view.subtitle !== next.subtitle);
  if (isAnother) choose({ stage: undefined, sheet: undefined, colourBy: undefined, filter: "", top: 0 });
  view = next;
  choose({ subject: next.subject });
  draw();
}

function showSlow(): void {
  isSlow = true;
  draw();
}

document.addEventListener("keydown", (event) => {
  if (event.key !== "f" || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  sheetView.focusFilter();
});

views.addEventListener("view", (event) => show((event as CustomEvent<GridView>).detail));
void panel.view().then(show);

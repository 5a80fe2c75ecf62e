const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
const ZOOM = { least: 0.15, most: 2, step: 1.2 };

function centreOf(element: Element): { x: number; y: number } {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2 };
}

/** Moves the focus to the nearest node in a direction, preferring one that lies straight ahead. */
function moveFocus(canvas: HTMLElement, [dx, dy]: [number, number]): void {
  const nodes = [...canvas.querySelectorAll<HTMLElement>(".node")];
  if (!canvas.contains(document.activeElement)) return nodes[0]?.focus();
  const from = centreOf(document.activeElement!);
  const ahead = nodes.flatMap((node) => {
    const to = centreOf(node);
    const along = (to.x - from.x) * dx + (to.y - from.y) * dy;
    const across = Math.abs((to.x - from.x) * dy) + Math.abs((to.y - from.y) * dx);
    return along > 8 ? { node, distance: along + 3 * across } : [];
  });
  ahead.sort((a, b) => a.distance - b.distance)[0]?.node.focus();
}

/** Zooming, dragging and the arrow keys. Scrolling is the browser's own. */
export class Navigation {
  zoom = 1;

  constructor(
    private readonly viewport: HTMLElement,
    private readonly canvas: HTMLElement,
    private readonly onZoom: (zoom: number) => void,
  ) {
    viewport.addEventListener(
      "wheel",
      (event) => {
        if (!event.ctrlKey && !event.metaKey) return;
        event.preventDefault();
        this.step(-event.deltaY / 100);
      },
      { passive: false },
    );
    viewport.addEventListener("pointermove", (event) => {
      if (event.buttons === 1) viewport.scrollBy(-event.movementX, -event.movementY);
    });
    document.addEventListener("keydown", (event) => this.onKey(event));
  }

  step(steps: number): void {
    this.zoomTo(this.zoom * ZOOM.step ** steps);
    this.onZoom(this.zoom);
  }

  /** Islands flow into the room that zooming out gives, so the fit is found by trying. */
  fit(least = ZOOM.least, alsoHeight = true): void {
    const { viewport } = this;
    const overflows = (): boolean =>
      viewport.scrollWidth > viewport.clientWidth || (alsoHeight && viewport.scrollHeight > viewport.clientHeight);
    this.zoomTo(1);
    while (overflows() && this.zoom > least) this.zoomTo(Math.max(least, this.zoom * 0.95));
  }

  zoomTo(zoom: number): void {
    const { viewport } = this;
    const wanted = Math.min(ZOOM.most, Math.max(ZOOM.least, zoom));
    const ratio = wanted / this.zoom;
    const keepCentre = (scroll: number, size: number): number => scroll && (scroll + size / 2) * ratio - size / 2;
    const [left, top] = [
      keepCentre(viewport.scrollLeft, viewport.clientWidth),
      keepCentre(viewport.scrollTop, viewport.clientHeight),
    ];
    this.zoom = wanted;
    this.canvas.style.zoom = String(wanted);
    viewport.scrollTo(left, top);
  }

  private onKey(event: KeyboardEvent): void {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.target instanceof HTMLInputElement && event.key !== "ArrowDown") return;
    const arrow = ARROWS[event.key];
    if (arrow) moveFocus(this.canvas, arrow);
    else if (event.key === "+" || event.key === "=") this.step(1);
    else if (event.key === "-") this.step(-1);
    else if (event.key === "0") document.getElementById("screen-full")?.click();
    else return;
    event.preventDefault();
  }
}

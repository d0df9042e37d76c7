import type { Cell, World } from "../protocol";

/** The window in CSS pixels, and how much of it the bars cover. */
export interface Viewport {
  width: number;
  height: number;
  top: number;
  bottom: number;
  pixelRatio: number;
}

/** Where a flat grid lies, in device pixels. */
export interface Placement {
  left: number;
  top: number;
  cell: number;
}

function soupCell(view: Viewport): number {
  return Math.max(1, Math.round(6 * view.pixelRatio));
}

/** The grids that would fill the window. */
export function screenGrids(view: Viewport): { forSoup: Cell; forPattern: Cell } {
  const free = Math.max(view.height - view.top - view.bottom, 1);
  const small = soupCell(view) / view.pixelRatio;
  const large = Math.min(Math.max(Math.floor(Math.min(view.width, free) / 46), 7), 16);
  const cells = (count: number): number => Math.max(count, 1);
  return {
    forSoup: { x: cells(Math.ceil(view.width / small)), y: cells(Math.ceil(view.height / small)) },
    forPattern: { x: cells(Math.floor(view.width / large)), y: cells(Math.floor(free / large)) },
  };
}

/** A grid that follows the screen runs on under the bars; any other fits between them. */
export function place(view: Viewport, world: Pick<World, "extent" | "followsScreen">): Placement {
  const [columns, rows] = world.extent;
  const ratio = view.pixelRatio;
  const top = world.followsScreen ? 0 : view.top * ratio;
  const height = Math.max(
    view.height * ratio - (world.followsScreen ? 0 : top + view.bottom * ratio),
    1,
  );
  const fitting = Math.min((view.width * ratio) / columns, height / rows);
  // Whole pixels keep cells even, and are worth the lost room once cells are a few across.
  const cell = world.followsScreen ? soupCell(view) : fitting >= 3 ? Math.floor(fitting) : fitting;
  return {
    left: Math.round((view.width * ratio - columns * cell) / 2),
    top: Math.round(top + (height - rows * cell) / 2),
    cell,
  };
}

/** The cell, counted from the grid's first, under a point in CSS pixels. */
export function cellAt(point: Cell, view: Viewport, placement: Placement): Cell {
  return {
    x: Math.floor((point.x * view.pixelRatio - placement.left) / placement.cell),
    y: Math.floor((point.y * view.pixelRatio - placement.top) / placement.cell),
  };
}

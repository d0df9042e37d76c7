// Between the screen and the cells of a flat view. Cells reach 2^60, beyond what a double can count,
// so positions are big integers, and only differences from the camera become doubles. Fitting
// and following are the session's work, in src/session/lens.h.

import type { Camera, Point, Tiling, Viewport } from "./protocol";

export type Spot = [x: number, y: number];
export type Triple = [number, number, number];

export type Area = { top: number; width: number; height: number };

const bits = 16n;
const unit = 2 ** Number(bits);
const reach = 2n ** 60n;

export function clamp<T extends number | bigint>(value: T, min: T, max: T): T {
  if (value < min) return min;
  return value > max ? max : value;
}

/** The part of the window that no bar or panel covers, in CSS pixels. */
export function freeArea({ width, height, top, right, bottom }: Viewport): Area {
  return { top, width: Math.max(width - right, 1), height: Math.max(height - top - bottom, 1) };
}

export class Lens {
  readonly centre: Spot;
  /** How far a row is set left of the one above, and how far below it, in cells. */
  readonly shear: number;
  readonly rise: number;
  readonly free: Area;

  constructor(
    readonly camera: Camera,
    readonly view: Viewport,
    readonly tiling: Tiling = "squares",
    /** A triangle that has its flat side up. */
    readonly evenCell: Pick<Point, "x" | "y"> = { x: 0n, y: 0n },
  ) {
    this.free = freeArea(view);
    this.centre = [this.free.width / 2, view.top + this.free.height / 2];
    this.shear = tiling === "hexagons" ? 0.5 : 0;
    this.rise = Math.sqrt({ squares: 1, hexagons: 0.75, triangles: 3 }[tiling]);
  }

  /** Where a cell's first corner is. */
  spotOf(cell: Pick<Point, "x" | "y">): Spot {
    const { camera, centre } = this;
    const x = Number((cell.x << bits) - camera.x) / unit;
    const y = Number((cell.y << bits) - camera.y) / unit;
    return [
      centre[0] + (x - y * this.shear) * camera.scale,
      centre[1] + y * this.rise * camera.scale,
    ];
  }

  isFlatSideUp(cell: Pick<Point, "x" | "y">): boolean {
    return (cell.x - this.evenCell.x + cell.y - this.evenCell.y) % 2n === 0n;
  }

  middleOf(cell: Point): Spot {
    const triangle = this.isFlatSideUp(cell) ? 1 / 3 : 2 / 3;
    const down = this.tiling === "triangles" ? triangle : 0.5;
    const [left, top] = this.spotOf(cell);
    const { scale } = this.camera;
    return [left + (0.5 - down * this.shear) * scale, top + down * this.rise * scale];
  }

  /** For a place among the cells that is near enough the origin to be a number. */
  spotOfPlace(x: number, y: number): Spot {
    const [left, top] = this.spotOf({ x: BigInt(Math.floor(x)), y: BigInt(Math.floor(y)) });
    const [right, down] = [x - Math.floor(x), y - Math.floor(y)];
    const { scale } = this.camera;
    return [left + (right - down * this.shear) * scale, top + down * this.rise * scale];
  }

  cellAt(spot: Spot, z = 0n): Point {
    const { x, y } = this.shifted(spot[0] - this.centre[0], spot[1] - this.centre[1]);
    const under = { x: x >> bits, y: y >> bits, z };
    if (this.tiling === "squares") return under;
    // A hexagon or a triangle holds the spots that are nearest to its middle.
    const distance = (cell: Point): number => {
      const [right, down] = this.middleOf(cell);
      return Math.hypot(right - spot[0], down - spot[1]);
    };
    return [-1n, 0n, 1n]
      .flatMap((dy) => [-1n, 0n, 1n].map((dx) => ({ x: under.x + dx, y: under.y + dy, z })))
      .reduce((best, cell) => (distance(cell) < distance(best) ? cell : best), under);
  }

  /** The camera moved by CSS pixels. */
  shifted(right: number, down: number): Camera {
    const { x, y, scale } = this.camera;
    const rows = down / scale / this.rise;
    const moved = (from: bigint, cells: number): bigint =>
      clamp(from + BigInt(Math.round(cells * unit)), -reach << bits, reach << bits);
    return { x: moved(x, right / scale + rows * this.shear), y: moved(y, rows), scale };
  }

  /** Keeps what is at a spot where it is. */
  zoomed(factor: number, about: Spot = this.centre): Camera {
    const scale = this.allowed(this.camera.scale * factor);
    const share = 1 - this.camera.scale / scale;
    const [right, down] = [about[0] - this.centre[0], about[1] - this.centre[1]];
    return { ...this.shifted(right * share, down * share), scale };
  }

  allowed(scale: number): number {
    const { width, height } = this.view;
    return clamp(
      scale,
      Math.min(this.free.width, this.free.height) / 2 ** 60,
      Math.max(width, height),
    );
  }
}

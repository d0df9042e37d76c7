import type { Triple } from "../camera";
import { clamp } from "../camera";
import type { Frame, Point } from "../protocol";

const axes = ["x", "y", "z"] as const;

/** The eye that circles a 3D universe, and the ball of cells that it looks at. */
export class Orbit {
  yaw = 0.6;
  pitch = 0.45;
  zoom = 1;
  radius = 1;
  /** The ball's centre lies at `offset` from this cell, which keeps the doubles small. */
  anchor: Point = { x: 0n, y: 0n, z: 0n };
  offset: Triple = [0, 0, 0];

  turn(yaw: number, pitch: number): void {
    this.yaw += yaw;
    this.pitch = clamp(this.pitch + pitch, -Math.PI / 2, Math.PI / 2);
  }

  magnify(factor: number): void {
    this.zoom = clamp(this.zoom * factor, 0.4, 30);
  }

  /** From the ball's centre to a cell. */
  towards(cell: Point): Triple {
    return axes.map(
      (axis, i) => Number(cell[axis] - this.anchor[axis]) - (this.offset[i] ?? 0),
    ) as Triple;
  }

  /** Goes a share of the way to holding a frame. Says whether there is still some way to go. */
  approach(frame: Frame, share: number): boolean {
    const half = frame.size.map((pixels) => (pixels * 2 ** frame.zoom) / 2);
    const radius = Math.hypot(...half);
    const astray = this.towards(frame.corner).map((cells, i) => cells + (half[i] ?? 0));
    const left = Math.hypot(...astray) > radius ? 0 : 1 - share;
    this.anchor = frame.corner;
    this.offset = half.map((cells, i) => cells - (astray[i] ?? 0) * left) as Triple;
    this.radius = radius + (this.radius - radius) * left;
    return Math.hypot(...astray, this.radius - radius) * left > radius / 200;
  }
}

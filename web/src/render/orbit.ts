import { clamp, freeArea, type Spot, type Triple } from "../camera";
import type { Box, Frame, Point, Ray, Viewport } from "../protocol";

const axes = ["x", "y", "z"] as const;
/** In radii of the ball. */
export const eyeDistance = 3.2;
/** In cells. A small ship's ball keeps this size as it tumbles. */
const minRadius = 4.5;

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

  /** The focal length in pixels, with which the ball just fills a square of that side. */
  focalLength(side: number): number {
    return 1.55 * this.zoom * side;
  }

  /** The line of sight through a spot. It undoes the projection in solid.ts. */
  rayThrough([left, top]: Spot, view: Viewport): Ray {
    const free = freeArea(view);
    const focal = this.focalLength(Math.min(free.width, free.height));
    const unturned = (x: number, y: number, z: number): Triple => {
      const { cos, sin } = Math;
      const near = cos(this.pitch) * z - sin(this.pitch) * y;
      return [
        cos(this.yaw) * x - sin(this.yaw) * near,
        -cos(this.pitch) * y - sin(this.pitch) * z,
        sin(this.yaw) * x + cos(this.yaw) * near,
      ];
    };
    const eye = unturned(0, 0, eyeDistance * this.radius);
    return {
      anchor: this.anchor,
      from: eye.map((cells, i) => cells + (this.offset[i] ?? 0)) as Triple,
      direction: unturned(left - free.width / 2, free.top + free.height / 2 - top, -focal).map(
        (pixels) => pixels / focal,
      ) as Triple,
    };
  }

  /** From the ball's centre to a cell. */
  towards(cell: Point): Triple {
    return axes.map(
      (axis, i) => Number(cell[axis] - this.anchor[axis]) - (this.offset[i] ?? 0),
    ) as Triple;
  }

  /** Goes a share of the way to holding a box, or else the frame. Says whether some way is left. */
  approach(frame: Frame, focus: Box | undefined, share: number): boolean {
    const corner = focus?.first ?? frame.corner;
    const half = focus
      ? axes.map((axis) => Number(focus.size[axis]) / 2)
      : frame.size.map((pixels) => (pixels * 2 ** frame.zoom) / 2);
    const radius = focus ? Math.max(1.05 * Math.hypot(...half), minRadius) : Math.hypot(...half);
    const astray = this.towards(corner).map((cells, i) => cells + (half[i] ?? 0));
    const left = Math.hypot(...astray) > radius ? 0 : 1 - share;
    this.anchor = corner;
    this.offset = half.map((cells, i) => cells - (astray[i] ?? 0) * left) as Triple;
    this.radius = radius + (this.radius - radius) * left;
    return Math.hypot(...astray, this.radius - radius) * left > radius / 200;
  }
}

import type { Cell, Frame, World } from "../protocol";
import { CanvasFlatRenderer, type FlatRenderer, GlFlatRenderer } from "./flat";
import { cellAt, place, type Viewport } from "./layout";
import { Orbit, SolidRenderer } from "./solid";

/** The canvas, and what is on it. Paints at most once for each refresh of the display. */
export class Stage {
  readonly orbit = new Orbit();
  readonly hasWebGl: boolean;
  private flat: FlatRenderer | undefined;
  private solid: SolidRenderer | undefined;
  private view: Viewport = { width: 1, height: 1, top: 0, bottom: 0, pixelRatio: 1 };
  private scene: { frame: Frame; world: World } | undefined;
  private afterPaint: (() => void) | undefined;
  private requested = false;

  constructor(private readonly canvas: HTMLCanvasElement) {
    // The buffer is kept so that the picture can be saved or copied.
    const options: WebGLContextAttributes = {
      alpha: false,
      antialias: false,
      preserveDrawingBuffer: true,
    };
    const gl = canvas.getContext("webgl2", options);
    this.hasWebGl = gl !== null;
    if (!gl) {
      const context = canvas.getContext("2d");
      if (context) this.flat = new CanvasFlatRenderer(context);
      return;
    }
    const setUp = (): void => {
      this.flat = new GlFlatRenderer(gl);
      this.solid = new SolidRenderer(gl);
      this.repaint();
    };
    canvas.addEventListener("webglcontextlost", (event) => event.preventDefault());
    canvas.addEventListener("webglcontextrestored", setUp);
    setUp();
  }

  resize(view: Viewport): void {
    this.view = view;
    this.repaint();
  }

  show(frame: Frame, world: World, afterPaint: () => void): void {
    this.scene = { frame, world };
    this.afterPaint = afterPaint;
    this.repaint();
  }

  /** Nothing unless the scene is flat. */
  cellAt(point: Cell): Cell | undefined {
    const world = this.scene?.world;
    return world?.dimensions === 2 ? cellAt(point, this.view, place(this.view, world)) : undefined;
  }

  repaint(): void {
    if (this.requested) return;
    this.requested = true;
    requestAnimationFrame(() => {
      this.requested = false;
      this.paint();
      this.afterPaint?.();
      this.afterPaint = undefined;
    });
  }

  private paint(): void {
    if (!this.scene) return;
    const { canvas, view } = this;
    const { frame, world } = this.scene;
    const width = Math.round(view.width * view.pixelRatio);
    const height = Math.round(view.height * view.pixelRatio);
    if (canvas.width !== width || canvas.height !== height)
      Object.assign(canvas, { width, height });
    if (frame.dimensions === 2) {
      this.flat?.draw(frame, world, place(view, world));
    } else if (this.solid) {
      const ratio = view.pixelRatio;
      this.solid.draw(frame, world, this.orbit, [view.top * ratio, view.bottom * ratio]);
    } else {
      canvas.getContext("2d")?.clearRect(0, 0, width, height);
    }
  }
}

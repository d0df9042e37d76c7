import type { Frame, Viewport } from "../protocol";
import { CanvasFlatRenderer, type FlatRenderer, type FlatShot, GlFlatRenderer } from "./flat";
import { type Gl, OffscreenBuffer } from "./gl";
import { SolidRenderer, type SolidShot } from "./solid";

export interface Director {
  /** What to paint now, if there is anything. */
  shot(): FlatShot | SolidShot | undefined;
  /** With no GPU, it is told the milliseconds that the processor took. */
  painted(paintTime?: number): void;
  /** The GPU has taken too long, over this many points. */
  lagged(points: number, milliseconds: number): void;
  lostContext(): void;
}

/** What a frame costs a GPU, with a face as three points. */
export function pointsIn({ kind, bytes }: Frame): number {
  return (bytes.length / 8) * { flat: 0, points: 1, faces: 3 }[kind];
}

const slowPaint = 90;
/** How long the GPU is given to recover from a lost context, before a new canvas is made. */
const restoreTimeout = 1500;

/** The canvas. Paints at most once for each refresh, and never while the GPU is still busy. */
export class Stage {
  canvas: HTMLCanvasElement;
  gl: Gl | null = null;
  private flat: FlatRenderer | undefined;
  private solid: SolidRenderer | undefined;
  /** Where there is no GPU, the page's thread would wait for any painting of the canvas itself. */
  private backstage: OffscreenBuffer | undefined;
  private requested = false;
  private isStale = false;
  private inFlight: { fence: WebGLSync; since: number; points: number } | undefined;
  private wasSlow = false;

  constructor(
    canvas: HTMLCanvasElement,
    private readonly director: Director,
  ) {
    this.canvas = canvas;
    this.setUp();
  }

  /** Whether the processor stands in for a GPU. */
  get isSoftware(): boolean {
    const info = this.gl?.getExtension("WEBGL_debug_renderer_info");
    return (
      !!info &&
      /swiftshader|llvmpipe|software/i.test(this.gl?.getParameter(info.UNMASKED_RENDERER_WEBGL))
    );
  }

  repaint(): void {
    this.isStale = true;
    this.request();
  }

  private setUp(): void {
    const { canvas } = this;
    // The buffer is kept so that the picture can be saved or copied.
    const gl = canvas.getContext("webgl2", {
      alpha: false,
      antialias: false,
      preserveDrawingBuffer: true,
    });
    const context = gl ? null : canvas.getContext("2d");
    this.gl = gl;
    this.inFlight = undefined;
    if (gl) this.flat = new GlFlatRenderer(gl);
    else if (context) this.flat = new CanvasFlatRenderer(context);
    this.solid = undefined;
    this.backstage = gl && this.isSoftware ? new OffscreenBuffer(gl) : undefined;
    canvas.addEventListener("webglcontextlost", () => {
      this.director.lostContext();
      setTimeout(() => this.replaceCanvas(), restoreTimeout);
    });
  }

  private replaceCanvas(): void {
    const fresh = this.canvas.cloneNode() as HTMLCanvasElement;
    this.canvas.replaceWith(fresh);
    this.canvas = fresh;
    this.setUp();
    this.repaint();
  }

  private request(): void {
    if (this.requested) return;
    this.requested = true;
    requestAnimationFrame(() => {
      const { inFlight } = this;
      const reveals = this.backstage && inFlight && !this.isBusy();
      if (reveals) {
        this.backstage?.reveal();
        this.director.painted(performance.now() - inFlight.since);
      }
      // The page must take the finished picture before the next one is begun.
      if (reveals) setTimeout(() => this.proceed());
      else this.proceed();
    });
  }

  private proceed(): void {
    this.requested = false;
    if (this.isStale && !(this.backstage ? this.inFlight : this.isBusy())) this.paint();
    if (this.isStale || (this.backstage ? this.inFlight : this.isBusy())) this.request();
  }

  private isBusy(): boolean {
    const { gl, inFlight } = this;
    if (!gl || !inFlight) return false;
    if (gl.getSyncParameter(inFlight.fence, gl.SYNC_STATUS) === gl.UNSIGNALED) return true;
    gl.deleteSync(inFlight.fence);
    this.inFlight = undefined;
    // One slow paint may be the fault of something else, such as a hidden tab.
    const taken = performance.now() - inFlight.since;
    if (taken > slowPaint && this.wasSlow) this.director.lagged(inFlight.points, taken);
    this.wasSlow = taken > slowPaint && !this.wasSlow;
    return false;
  }

  private paint(): void {
    this.isStale = false;
    const shot = this.director.shot();
    if (!shot) return;
    const { gl } = this;
    this.resize("lens" in shot ? shot.lens.view : shot.view);
    this.backstage?.enter();
    if ("lens" in shot) {
      this.flat?.draw(shot);
    } else if (gl) {
      this.solid ??= new SolidRenderer(gl);
      this.solid.draw(shot);
    } else {
      this.canvas.getContext("2d")?.reset();
    }
    const fence = gl?.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
    const points = pointsIn(shot.frame);
    if (fence) this.inFlight = { fence, since: performance.now(), points };
    gl?.flush();
    if (!this.backstage || !fence) this.director.painted();
  }

  private resize(view: Viewport): void {
    const width = Math.round(view.width * view.pixelRatio);
    const height = Math.round(view.height * view.pixelRatio);
    if (this.canvas.width !== width || this.canvas.height !== height) {
      Object.assign(this.canvas, { width, height });
    }
  }
}

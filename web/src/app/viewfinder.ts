import { clamp, Lens, type Spot, type Triple } from "../camera";
import type { Box, Camera, Palettes, Ray, Scene, Viewport } from "../protocol";
import { type FlatShot, hasRoomForLines } from "../render/flat";
import { Orbit } from "../render/orbit";
import type { SolidShot } from "../render/solid";
import { type Director, pointsIn, Stage } from "../render/stage";
import type { EngineLink } from "./engine-link";
import type { Store } from "./state";

const radiansPerPixel = 0.008;
/** With no more than these, building starts close up. */
const fewCubes = 200;
/** A picture at rest is painted once, so even the slowest GPU can afford this much. */
const pointsAtRest = 1_500_000;

/** The camera and the canvas. It moves at once, and paints the last scene until a new one comes. */
export class Viewfinder implements Director {
  readonly stage: Stage;
  readonly orbit = new Orbit();
  camera: Camera = { x: 0n, y: 0n, scale: 6 };
  /** The yaw, pitch and zoom for the start that is about to be shown, if it has its own. */
  firstOrbit: Triple | undefined;
  viewport: Viewport = { width: 1, height: 1, top: 0, right: 0, bottom: 0, pixelRatio: 1 };
  /** While a pointer is down, the view neither follows nor takes up a new viewport. */
  private isHeld = false;
  private nextViewport: Viewport | undefined;
  private scene: Scene | undefined;
  private isUnshown = false;
  /** What the last shot was of. It has a scene only if that is a new one. */
  private drawn: { scene?: Scene; lens?: Lens } = {};
  private palettes: Palettes | undefined;
  private fitting = 0;
  private posing = 0;
  private serial = 0;
  private paintedSerial = 0;
  private budget: number;
  private glides = false;
  /** Whether the eye looks at the cells of a bounded 3D grid, and not at the grid. */
  private isClose = false;
  private rests = false;
  private restTimer: number | undefined;
  /** Whether the scene has the detail of a picture at rest. */
  private isFine = false;

  constructor(
    canvas: HTMLCanvasElement,
    private readonly store: Store,
    private readonly engine: EngineLink,
  ) {
    this.stage = new Stage(canvas, this);
    this.budget = this.stage.isSoftware ? 150_000 : 6_000_000;
    store.watch((state, old) => {
      const keys = ["follows", "layer", "cuts", "preferences", "building"] as const;
      if (keys.some((key) => state[key] !== old[key]) || (state.playing && this.rests))
        this.tellSession();
      if (state.building && !old.building && Number(state.counts.population) <= fewCubes)
        this.fit();
    });
  }

  /** Nothing unless the view is flat. */
  get lens(): Lens | undefined {
    const { scene } = this;
    if (scene?.frame.kind !== "flat") return undefined;
    return new Lens(this.camera, this.viewport, scene.world.tiling, scene.world.grid.first);
  }

  resize(viewport: Viewport): void {
    this.nextViewport = this.isHeld ? viewport : undefined;
    if (this.isHeld) return;
    this.viewport = viewport;
    this.tellSession();
  }

  hold(isHeld: boolean): void {
    this.isHeld = isHeld;
    if (!isHeld && this.nextViewport) this.resize(this.nextViewport);
    else if (this.store.state.follows && this.lens) this.tellSession();
  }

  /** For a new session, which knows nothing of the view. */
  reconnect(): void {
    this.fitting = 0;
    this.posing = 0;
    this.isUnshown = false;
    this.tellSession();
  }

  rayThrough(spot: Spot): Ray {
    return this.orbit.rayThrough(spot, this.viewport);
  }

  /** Moves the picture by CSS pixels, which in 3D turns it. */
  drag(right: number, down: number): void {
    const { lens } = this;
    if (lens) this.camera = lens.shifted(-right, -down);
    else this.orbit.turn(right * radiansPerPixel, down * radiansPerPixel);
    if (lens && this.store.state.follows) this.store.update({ follows: false });
    else this.moved();
  }

  zoom(factor: number, about?: Spot): void {
    const { lens } = this;
    if (lens) this.camera = lens.zoomed(factor, this.store.state.follows ? undefined : about);
    else this.orbit.magnify(factor);
    this.moved();
  }

  fit(): void {
    this.orbit.zoom = 1;
    this.glides = true;
    this.isClose = true;
    this.engine.tell({ type: "fit" });
  }

  /** Resolves when the picture on the screen is of the present layout. */
  async upToDate(): Promise<void> {
    for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame);
    const wanted = this.serial;
    await this.store.until(() => this.paintedSerial >= wanted);
  }

  /** Goes to a layer of a 3D universe, or as near as there is one. */
  showLayer(layer: bigint): void {
    const grid = this.scene?.world.grid;
    if (grid)
      this.store.update({ layer: clamp(layer, grid.first.z, grid.first.z + grid.size.z - 1n) });
  }

  async toggleSlice(): Promise<void> {
    const world = this.scene?.world;
    if (this.store.state.layer !== undefined) {
      this.store.update({ layer: undefined, held: undefined });
      return;
    }
    const box = world?.bounded ? world.grid : (await this.engine.ask("bounds", {})).value;
    this.store.update({ building: undefined });
    this.showLayer(box ? box.first.z + box.size.z / 2n : 0n);
  }

  show(scene: Scene): void {
    const isFitted = scene.fitting !== this.fitting;
    // A fitting that comes late must not move the cells from under a hand.
    const isOverruled =
      isFitted && this.isHeld && scene.world.startNumber === this.scene?.world.startNumber;
    if (!isOverruled && (isFitted || scene.serial === this.serial)) this.camera = scene.camera;
    this.aimOrbit(scene);
    const { selection } = scene.world;
    const isSelecting = this.engine.awaits("select") || this.engine.awaits("deselect");
    if (!isSelecting && selection !== this.store.state.selection) this.store.update({ selection });
    this.isFine = scene.frame.kind !== "flat" && pointsIn(scene.frame) > this.budget;
    this.fitting = scene.fitting;
    this.palettes = scene.palettes ?? this.palettes;
    this.scene = scene;
    this.isUnshown = true;
    if (scene.posing !== this.posing) {
      this.posing = scene.posing;
      this.store.update({ follows: scene.follows, layer: scene.layer, cuts: scene.cuts });
    }
    if (isOverruled) this.tellSession();
    this.stage.repaint();
  }

  shot(): FlatShot | SolidShot | undefined {
    const { scene, palettes, lens, orbit } = this;
    if (!scene || !palettes) return undefined;
    // It is too heavy to move, and a lighter one is on its way.
    if (this.isFine && !this.rests && !this.isUnshown) return undefined;
    this.drawn = { scene: this.isUnshown ? scene : undefined, lens };
    this.isUnshown = false;
    const { frame, world } = scene;
    const { lines, colouring } = this.store.state.preferences;
    if (lens) {
      const hasLines = lines && hasRoomForLines(lens, world);
      return { frame, grid: world.grid, lens, palettes, lines: hasLines };
    }
    this.glides &&= orbit.approach(frame, this.focusOf(scene), this.isFine ? 1 : 0.15);
    if (this.glides) this.stage.repaint();
    const population = Number(scene.population);
    return { frame, world, orbit, view: this.viewport, palettes, colouring, population };
  }

  painted(paintTime?: number): void {
    const { palettes } = this;
    const { scene, lens } = this.drawn;
    this.drawn = {};
    if (!scene) {
      if (lens) this.store.update({ lens });
      return;
    }
    this.paintedSerial = scene.serial;
    this.engine.tell({ type: "shown", paintTime });
    const { frame, world, strip, rate, generation, population } = scene;
    const old = this.store.state;
    const isThinned =
      frame.kind === "points" && (this.showsCubes || Number(population) > this.allowance);
    clearTimeout(this.restTimer);
    if (isThinned && !old.playing && !this.rests)
      this.restTimer = setTimeout(() => this.tellSession(true), 400);
    this.store.update({
      world,
      lens,
      palettes,
      rate,
      counts: { generation, population },
      strip,
      script: scene.script,
      simplified: scene.serial === this.serial ? isThinned : old.simplified,
    });
  }

  lagged(points: number, milliseconds: number): void {
    const affordable = Math.max(Math.floor((points * 60) / milliseconds), 20_000);
    if (points <= affordable || points > this.budget) return;
    this.budget = Math.min(this.budget, affordable);
    this.isFine = true;
    this.tellSession();
  }

  lostContext(): void {
    this.painted();
    this.store.complain(
      "The browser took the graphics away, so they were started again. No cells are lost.",
    );
  }

  /** It follows only as generations pass, so that an edit never moves the view. */
  private aimOrbit(scene: Scene): void {
    const { orbit, scene: old } = this;
    if (this.firstOrbit || scene.world.startNumber !== old?.world.startNumber) {
      const [yaw, pitch, zoom] = this.firstOrbit ?? [orbit.yaw, orbit.pitch, 1];
      Object.assign(orbit, { yaw: 0, pitch: 0, zoom: 1 });
      orbit.turn(yaw, pitch);
      orbit.magnify(zoom);
      this.firstOrbit = undefined;
    }
    if (scene.frame.kind === "flat") return;
    const isNew =
      scene.world.startNumber !== old?.world.startNumber ||
      scene.world.size !== old.world.size ||
      old.frame.kind === "flat";
    if (isNew) this.isClose = !!this.store.state.building && Number(scene.population) <= fewCubes;
    const focus = this.focusOf(scene);
    if (isNew || !focus) orbit.approach(scene.frame, focus, 1);
    else if (scene.follows && (scene.generation !== old.generation || !old.follows))
      this.glides = true;
  }

  private focusOf({ world, follows, cells }: Scene): Box | undefined {
    return follows || this.isClose || !world.bounded ? cells : undefined;
  }

  private get showsCubes(): boolean {
    const { preferences, building } = this.store.state;
    return preferences.cubes || !!building;
  }

  private moved(): void {
    if (this.lens || this.store.state.simplified || this.rests) this.tellSession();
    else this.stage.repaint();
  }

  private get allowance(): number {
    return Math.max(this.budget, this.rests ? pointsAtRest : 0);
  }

  private tellSession(rests = false): void {
    clearTimeout(this.restTimer);
    this.rests = rests && !this.store.state.playing;
    const { follows, layer, cuts, preferences } = this.store.state;
    const { viewport, camera, fitting, posing, isHeld, showsCubes, allowance } = this;
    const flat = { viewport, camera, fitting, isHeld, follows };
    const solid = { layer, cuts, cubes: showsCubes, budget: allowance };
    const colours = { theme: preferences.theme, own: preferences.own };
    const view = { ...flat, ...solid, colours, posing, serial: ++this.serial };
    this.engine.tell({ type: "look", view });
    this.stage.repaint();
  }
}

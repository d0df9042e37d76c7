import { clamp, Lens, type Spot } from "../camera";
import type { Camera, Palettes, Scene, Viewport } from "../protocol";
import type { FlatShot } from "../render/flat";
import { Orbit } from "../render/orbit";
import type { SolidShot } from "../render/solid";
import { type Director, pointsIn, Stage } from "../render/stage";
import type { EngineLink } from "./engine-link";
import type { State, Store } from "./state";

const radiansPerPixel = 0.008;
const panelWidth = 470;
/** A picture at rest is painted once, so even the slowest GPU can afford this much. */
const pointsAtRest = 1_500_000;

const maxSamples = 400;

function sampled(samples: State["samples"], scene: Scene): State["samples"] {
  const generation = Number(scene.generation);
  const kept = samples.filter(([when]) => when < generation);
  const gap = (generation - (kept[0]?.[0] ?? 0)) / maxSamples;
  let last = Number.NEGATIVE_INFINITY;
  const spaced = kept.filter(([when]) => {
    const isFarEnough = when - last >= gap;
    if (isFarEnough) last = when;
    return isFarEnough;
  });
  return [...spaced, [generation, Number(scene.population)]];
}

/** The camera and the canvas. It moves at once, and paints the last scene until a new one comes. */
export class Viewfinder implements Director {
  readonly stage: Stage;
  readonly orbit = new Orbit();
  camera: Camera = { x: 0n, y: 0n, scale: 6 };
  /** Whether the next unbounded 3D universe to be opened is to be followed. */
  followsSolids = true;
  private viewport: Viewport = { width: 1, height: 1, top: 0, bottom: 0, pixelRatio: 1 };
  private scene: Scene | undefined;
  private isUnshown = false;
  /** What the last shot was of. It has a scene only if that is a new one. */
  private drawn: { scene?: Scene; lens?: Lens } = {};
  private palettes: Palettes | undefined;
  private fitting = 0;
  private serial = 0;
  private budget: number;
  private glides = false;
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
      const keys = ["follows", "layer", "cuts", "preferences"] as const;
      if (keys.some((key) => state[key] !== old[key]) || (state.playing && this.rests))
        this.tellSession();
      else if (!state.panel !== !old.panel && !this.lens) this.moved();
    });
  }

  /** Nothing unless the view is flat. */
  get lens(): Lens | undefined {
    const { scene } = this;
    if (scene?.frame.kind !== "flat") return undefined;
    return new Lens(this.camera, this.viewport, scene.world.hexagonal);
  }

  resize(viewport: Viewport = this.viewport): void {
    this.viewport = viewport;
    this.tellSession();
  }

  /** For a new session, which knows nothing of the view. */
  reconnect(): void {
    this.fitting = 0;
    this.isUnshown = false;
    this.resize();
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
    this.engine.tell({ type: "fit" });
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
    this.showLayer(box ? box.first.z + box.size.z / 2n : 0n);
  }

  show(scene: Scene): void {
    if (scene.fitting !== this.fitting || scene.serial === this.serial) this.camera = scene.camera;
    if (scene.frame.kind !== "flat") {
      const isNew =
        scene.world.startNumber !== this.scene?.world.startNumber ||
        this.scene.frame.kind === "flat";
      if (isNew || scene.world.bounded) this.orbit.approach(scene.frame, 1);
      if (isNew && !scene.world.bounded && this.followsSolids) this.store.update({ follows: true });
      this.glides ||= this.store.state.follows;
    }
    const { selection } = scene.world;
    const isSelecting = this.engine.awaits("select") || this.engine.awaits("deselect");
    if (!isSelecting && selection !== this.store.state.selection) this.store.update({ selection });
    this.isFine = scene.frame.kind !== "flat" && pointsIn(scene.frame) > this.budget;
    this.fitting = scene.fitting;
    this.palettes = scene.palettes ?? this.palettes;
    this.scene = scene;
    this.isUnshown = true;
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
    if (lens) return { frame, grid: world.grid, lens, palettes, lines };
    const aside = this.store.state.panel && this.viewport.width > 2 * panelWidth ? panelWidth : 0;
    this.glides &&= orbit.approach(frame, this.isFine ? 1 : 0.15);
    if (this.glides) this.stage.repaint();
    return { frame, world, orbit, view: this.viewport, palettes, colouring, aside };
  }

  painted(paintTime?: number): void {
    const { palettes } = this;
    const { scene, lens } = this.drawn;
    this.drawn = {};
    if (!scene) {
      if (lens) this.store.update({ lens });
      return;
    }
    this.engine.tell({ type: "shown", paintTime });
    const { frame, world, rate, generation, population } = scene;
    const old = this.store.state;
    const isNewSoup = world.seed !== undefined && world.seed !== old.world?.seed;
    const isThinned =
      frame.kind === "points" && (old.preferences.cubes || Number(population) > this.allowance);
    clearTimeout(this.restTimer);
    if (isThinned && !old.playing && !this.rests)
      this.restTimer = setTimeout(() => this.tellSession(true), 400);
    this.store.update({
      world,
      lens,
      palettes,
      rate,
      counts: { generation, population },
      samples: sampled(world.startNumber === old.world?.startNumber ? old.samples : [], scene),
      fill: isNewSoup ? (world.fill ?? old.fill) : old.fill,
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
    const { viewport, camera, fitting, allowance: budget } = this;
    const { cubes } = preferences;
    const colours = { theme: preferences.theme, own: preferences.own };
    const serial = ++this.serial;
    this.engine.tell({
      type: "look",
      view: { viewport, camera, fitting, serial, follows, layer, cubes, cuts, budget, colours },
    });
    this.stage.repaint();
  }
}

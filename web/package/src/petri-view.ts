import { startKeys } from "../../src/start-keys.js";
import { takeOverViewers } from "./life-viewer.js";
import type { Start } from "./shapes.js";
import { ViewLink } from "./view-link.js";
import { paint } from "./view-painter.js";

const attributeOf = (field: string): string => field.replace(/[A-Z]/g, "-$&").toLowerCase();
const startAttributes = startKeys.map(attributeOf);
const maxPixels = 1600;

const style = `
:host { display: inline-block; position: relative; width: 300px; max-width: 100%; aspect-ratio: 1; }
:host([hidden]) { display: none; }
canvas, p { position: absolute; inset: 0; margin: 0; }
canvas { width: 100%; height: 100%; border-radius: inherit; }
p { padding: 1em; overflow: auto; font: 14px system-ui; color: #ffd9d4; background: #070b09; }
button { position: absolute; right: 4px; bottom: 4px; width: 32px; height: 32px; padding: 0; border: 0;
  border-radius: 50%; color: #fff; background: #2228; font: 12px system-ui; cursor: pointer; }`;

/** A live pattern. It fires `frame` after each picture, and `error` with a message as `detail`. */
class PetriView extends HTMLElement {
  static readonly observedAttributes: string[] = [...startAttributes, "src", "theme", "paused"];

  /** Of the picture on show. */
  generation = 0n;
  population = 0n;
  /** @internal Whether it waits to be played unless its script says otherwise, as in LifeViewer. */
  startsByScript = false;

  readonly #canvas = document.createElement("canvas");
  readonly #button = document.createElement("button");
  readonly #message = document.createElement("p");
  readonly #sight = new IntersectionObserver((entries) => {
    this.#isInSight = entries.at(-1)?.isIntersecting ?? false;
    this.#wake();
  });
  readonly #resizes = new ResizeObserver(() => {
    this.#isStale = true;
    this.#wake();
  });
  #isInSight = false;
  #isStale = true;
  /** Stands for the current start, so that the loop of an earlier one can tell that it is over. */
  #run: { link?: ViewLink; wake?: () => void } | undefined;

  constructor() {
    super();
    const sheet = Object.assign(document.createElement("style"), { textContent: style });
    this.attachShadow({ mode: "open" }).append(sheet, this.#canvas, this.#button, this.#message);
    this.#canvas.role = "img";
    this.#message.role = "alert";
    this.#message.hidden = true;
    this.#button.onclick = (): void => void this.toggleAttribute("paused");
  }

  get paused(): boolean {
    return this.hasAttribute("paused");
  }

  set paused(paused: boolean) {
    this.toggleAttribute("paused", paused);
  }

  connectedCallback(): void {
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) this.paused = true;
    this.#label();
    this.#sight.observe(this);
    this.#resizes.observe(this);
  }

  disconnectedCallback(): void {
    this.#sight.disconnect();
    this.#resizes.disconnect();
    this.#isInSight = false;
    this.#end();
  }

  attributeChangedCallback(name: string): void {
    if (name !== "paused") this.#end();
    this.#label();
    this.#wake();
  }

  #label(): void {
    this.#button.textContent = this.paused ? "\u25b6" : "\u275a\u275a";
    this.#button.ariaLabel = this.paused ? "Play" : "Pause";
    this.#canvas.ariaLabel = `${this.getAttribute("pattern") ?? "A pattern"}, a cellular automaton`;
  }

  #end(): void {
    this.#run?.link?.close();
    this.#run = undefined;
  }

  /** Nothing is opened, not even the engine, until a view is first in sight. */
  #wake(): void {
    if (this.#run) this.#run.wake?.();
    else if (this.#isInSight) void this.#play();
  }

  async #start(): Promise<Start> {
    // The text inside may not be parsed yet.
    if (document.readyState === "loading")
      await new Promise((parsed) => document.addEventListener("DOMContentLoaded", parsed));
    const start: Start = Object.fromEntries(
      startKeys.map((field) => [field, this.getAttribute(attributeOf(field)) ?? undefined]),
    );
    const source = this.getAttribute("src");
    if (!source) {
      const text = this.textContent?.replace(/^[ \t]+/gm, "").trim();
      return { ...start, file: (!start.pattern && text) || undefined };
    }
    const response = await fetch(source).catch(() => {
      throw new Error(`${source} could not be fetched; src needs a web server that allows it`);
    });
    if (!response.ok) throw new Error(`${source}: the server answered ${response.status}`);
    let bytes = await response.arrayBuffer();
    if (new Uint8Array(bytes)[0] === 0x1f) {
      const inflated = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
      bytes = await new Response(inflated).arrayBuffer();
    }
    return { ...start, file: new Uint8Array(bytes) };
  }

  async #play(): Promise<void> {
    const run: { link?: ViewLink; wake?: () => void } = {};
    this.#run = run;
    this.#isStale = true;
    this.#message.hidden = true;
    try {
      const start = await this.#start();
      if (this.#run !== run) return;
      run.link = new ViewLink(start);
      for (let last = performance.now(); this.#run === run; ) {
        if (!this.#isInSight || (this.paused && !this.#isStale)) {
          await new Promise<void>((wake) => Object.assign(run, { wake }));
          last = performance.now();
          continue;
        }
        const now = performance.now();
        const seconds = this.paused || this.#isStale ? 0 : (now - last) / 1000;
        last = now;
        await this.#paint(run.link, seconds);
        // A hidden tab gives no frames, so there too it sleeps.
        await new Promise(requestAnimationFrame);
      }
    } catch (error) {
      if (this.#run === run) this.#fail((error as Error).message);
    }
  }

  async #paint(link: ViewLink, seconds: number): Promise<void> {
    const { clientWidth, clientHeight } = this;
    const ratio = Math.min(devicePixelRatio, 2, maxPixels / Math.max(clientWidth, clientHeight));
    const width = Math.max(Math.round(clientWidth * ratio), 1);
    const height = Math.max(Math.round(clientHeight * ratio), 1);
    const theme = this.getAttribute("theme") ?? undefined;
    const speed = Number(this.getAttribute("speed")) || undefined;
    this.#isStale = false;
    const frame = await link.frame({ seconds, width, height, pixelRatio: ratio, speed, theme });
    if (!frame.pixels) return;
    const canvas = this.#canvas;
    if (canvas.width !== width || canvas.height !== height)
      Object.assign(canvas, { width, height });
    paint(canvas, frame, ratio);
    canvas.title = frame.note;
    if (frame.isStopped || (this.startsByScript && !frame.starts)) this.paused = true;
    this.startsByScript = false;
    this.generation = frame.generation;
    this.population = frame.population;
    this.dispatchEvent(new Event("frame"));
  }

  #fail(message: string): void {
    this.#message.textContent = `Petri: ${message}`;
    this.#message.hidden = false;
    this.dispatchEvent(new CustomEvent("error", { detail: message }));
  }
}

export type { PetriView };

declare global {
  interface HTMLElementTagNameMap {
    "petri-view": PetriView;
  }
}

if (!customElements.get("petri-view")) {
  customElements.define("petri-view", PetriView);
  if (document.readyState === "loading")
    document.addEventListener("DOMContentLoaded", takeOverViewers);
  else takeOverViewers();
}

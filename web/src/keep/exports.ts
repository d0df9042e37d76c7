// What leaves the app: pattern files, pictures, models and links.

import type { Controller } from "../app/controller";
import type { Medium } from "../app/state";
import { freeArea } from "../camera";
import { causeOf } from "../errors";
import type { Answer } from "../message";
import type { Rendered, Shot } from "../protocol";
import { eyeDistance } from "../render/orbit";
import { download } from "./files";
import { describeView, writeLink } from "./link";

/** The side in pixels of a GIF of a 3D view that is zoomed in. */
const closeUpSide = 640;

export interface Rendering {
  /** Whether to take all the cells, and not only what is in view. */
  isEverything: boolean;
  generations: string;
  step: string;
}

export function fileName({ state }: Controller, ending: string): string {
  const name = state.world?.title
    .split(" · ")[0]
    ?.toLowerCase()
    .match(/[\p{L}\p{N}]+/gu)
    ?.join("-");
  return (name?.slice(0, 60) || "petri") + ending;
}

function save(app: Controller, { bytes, warnings }: Rendered, ending: string): void {
  download(new Blob([bytes]), fileName(app, ending));
  if (warnings.length > 0) app.store.tell(`Saved, but ${warnings.join("; ")}`);
}

export async function savePattern(app: Controller, format?: string, gzip = false): Promise<void> {
  const written = await app.valueOf(app.engine.ask("write", { format, gzip }));
  if (written) save(app, written, `${written.ending}${gzip ? ".gz" : ""}`);
}

/** Copies the part of the picture that nothing covers. A canvas keeps the size that it was given. */
export function copyPicture({ viewfinder }: Controller, to?: HTMLCanvasElement): HTMLCanvasElement {
  const { pixelRatio } = viewfinder.viewport;
  const free = freeArea(viewfinder.viewport);
  // Video encoders want even sides.
  const even = (length: number): number => 2 * Math.max(Math.floor((length * pixelRatio) / 2), 1);
  const size = { width: even(free.width), height: even(free.height) };
  const canvas = to ?? Object.assign(document.createElement("canvas"), size);
  const left = Math.round((canvas.width - size.width) / 2);
  const top = Math.round((canvas.height - size.height) / 2 - free.top * pixelRatio);
  canvas.getContext("2d", { alpha: false })?.drawImage(viewfinder.stage.canvas, left, top);
  return canvas;
}

export async function savePicture(app: Controller): Promise<void> {
  // On a phone, the panel has pushed most of the picture aside.
  if (app.viewfinder.viewport.right === 0) app.store.update({ panel: undefined });
  await app.viewfinder.upToDate();
  copyPicture(app).toBlob((blob) => {
    if (blob) download(blob, fileName(app, ".png"));
    else app.store.complain("The browser could not make the picture.");
  });
}

/** The view, slice, cut, angle and colours that are on the screen. */
export async function shotOf(
  app: Controller,
  medium: Medium,
  isEverything: boolean,
): Promise<Answer<Shot>> {
  const { orbit, lens } = app.viewfinder;
  const { preferences, world, follows } = app.state;
  const shot: Shot = { colours: preferences };
  const isSolid = world?.dimensions === 3 && (isEverything || !lens);
  if (isSolid && medium === "gif")
    Object.assign(shot, { yaw: (orbit.yaw * 180) / Math.PI, pitch: (orbit.pitch * 180) / Math.PI });
  if (medium === "gif" ? isSolid : world?.dimensions === 3 && medium !== "stl")
    shot.colouring = preferences.colouring;
  // A view that follows the cells holds them all, wherever they go.
  if (isEverything || (follows && world?.dimensions === 2)) return { value: shot };
  if (!lens && orbit.zoom > 1 && medium === "gif") {
    const scale = orbit.focalLength(closeUpSide) / eyeDistance / orbit.radius;
    Object.assign(shot, { width: closeUpSide, height: closeUpSide, scale });
  }
  const { value: view, problem } = await app.engine.ask("cellsInView", {});
  return problem
    ? { problem }
    : { value: { ...shot, view, slice: !!lens && world?.dimensions === 3 && medium === "gif" } };
}

/** Made in an engine of its own, from the cells as they are now. */
export function saveRendering(app: Controller, medium: Medium, asked: Rendering): Promise<void> {
  const stacks = medium !== "gif" && app.state.world?.dimensions === 2;
  const runs = stacks || medium === "gif";
  return app.finder.run(medium, async (engine) => {
    const [look, cells] = await Promise.all([
      app.valueOf(shotOf(app, medium, asked.isEverything)),
      app.finder.copyTo(medium, app.engine.ask("write", {})),
    ]);
    if (!look || !cells) return false;
    const generations = asked.generations || (stacks ? "24" : undefined);
    const shot = runs ? { ...look, generations, step: asked.step || undefined } : look;
    const made = await app.valueOf(engine.ask("render", { medium, shot }));
    if (made) save(app, made, `.${medium}`);
    return false;
  });
}

export interface MadeLink {
  address: string;
  generation: string;
  edition: number;
}

export async function makeLink(app: Controller): Promise<MadeLink | undefined> {
  const written = await app.valueOf(app.engine.ask("write", { gzip: true }));
  if (!written) return undefined;
  try {
    const view = describeView(app.state, app.viewfinder);
    const { bytes, generation, edition } = written;
    return { address: writeLink(bytes, view, !app.state.playing), generation, edition };
  } catch (error) {
    app.store.complain(causeOf(error));
    return undefined;
  }
}

// A link's fragment: a version, the view, and a gzipped pattern file. docs/app.md lists the fields.

import type { State, Store } from "../app/state";
import type { Viewfinder } from "../app/viewfinder";
import { clamp, type Triple } from "../camera";
import type { Bytes, Camera } from "../protocol";
import type { Orbit } from "../render/orbit";
import { colourings } from "../render/solid";

const version = "1";
/** The longest address that Firefox opens. */
const maxLength = 1_048_576;

export function describeView(state: State, { camera, orbit }: Viewfinder): URLSearchParams {
  const short = (numbers: number[]): string =>
    numbers.map((value) => Number(value.toPrecision(5))).join("_");
  const view = new URLSearchParams({ at: `${camera.x}_${camera.y}`, scale: short([camera.scale]) });
  if (state.follows) view.set("follow", "1");
  if (state.world?.dimensions === 3) {
    view.set("orbit", short([orbit.yaw, orbit.pitch, orbit.zoom]));
    view.set("cuts", short(state.cuts));
    view.set("shape", state.preferences.cubes ? "cubes" : "particles");
    view.set("colour", state.preferences.colouring);
    if (state.layer !== undefined) view.set("layer", String(state.layer));
  }
  return view;
}

/** Takes up what is sound in a view, and gives its flat camera if it has one. */
export function restoreView(view: URLSearchParams, store: Store, orbit: Orbit): Camera | undefined {
  const triple = (key: string): Triple | undefined => {
    const numbers = view.get(key)?.split("_").map(Number) ?? [];
    return numbers.length === 3 && numbers.every(Number.isFinite) ? (numbers as Triple) : undefined;
  };
  const whole = (text?: string | null): bigint | undefined =>
    /^-?\d{1,23}$/.test(text ?? "") ? BigInt(text ?? 0) : undefined;
  const [yaw, pitch, zoom] = triple("orbit") ?? [orbit.yaw, orbit.pitch, 1];
  Object.assign(orbit, { yaw: 0, pitch: 0, zoom: 1 });
  orbit.turn(yaw, pitch);
  orbit.magnify(zoom);
  const { preferences } = store.state;
  store.update({
    follows: view.has("follow"),
    layer: whole(view.get("layer")),
    cuts: (triple("cuts") ?? [0, 0, 0]).map((cut) => clamp(cut, 0, 1)) as Triple,
    preferences: {
      ...preferences,
      cubes: view.has("shape") ? view.get("shape") === "cubes" : preferences.cubes,
      colouring: colourings.find((name) => name === view.get("colour")) ?? preferences.colouring,
    },
  });
  const [x, y] = (view.get("at") ?? "").split("_").map(whole);
  const scale = Number(view.get("scale"));
  return x !== undefined && y !== undefined && scale > 0
    ? { x, y, scale: clamp(scale, 2 ** -53, 4096) }
    : undefined;
}

export function writeLink(cells: Bytes, view: URLSearchParams, paused: boolean): string {
  const page = `${location.origin}${location.pathname}${paused ? "?paused=1" : ""}`;
  const head = `${page}#v=${version}&${view}&cells=`;
  if (head.length + Math.ceil((cells.length * 4) / 3) > maxLength) {
    throw new Error(
      "The pattern is too large for a link (the limit is about 780 kB compressed). Save it as a file.",
    );
  }
  const base64 = btoa(Array.from(cells, (byte) => String.fromCharCode(byte)).join(""));
  return head + base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** Nothing if the fragment is not one of ours. */
export function readLink(fragment: string): { cells: Blob; view: URLSearchParams } | undefined {
  const view = new URLSearchParams(fragment.slice(1));
  if (!view.has("v")) return undefined;
  if (view.get("v") !== version) throw new Error("it was made by a later version of Petri");
  const text = view.get("cells") ?? "";
  if (!/^[\w-]+$/.test(text) || text.length % 4 === 1) throw new Error("it is cut off or damaged");
  const bytes = atob(text.replaceAll("-", "+").replaceAll("_", "/"));
  return { cells: new Blob([Uint8Array.from(bytes, (byte) => byte.charCodeAt(0))]), view };
}

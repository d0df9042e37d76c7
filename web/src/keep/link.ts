// A link's fragment: a version, the view, and a gzipped pattern file. docs/app.md lists the fields.

import type { State } from "../app/state";
import type { Viewfinder } from "../app/viewfinder";
import { clamp, type Triple } from "../camera";
import type { Bytes, FirstView } from "../protocol";
import { colourings } from "../render/solid";
import type { Preferences } from "./preferences";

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

/** A view, in the parts that the session and the page take up. */
export interface LinkedView {
  first: FirstView;
  orbit?: Triple;
  preferences?: Partial<Preferences>;
}

/** Leaves out whatever is not sound. */
export function readView(view: URLSearchParams): LinkedView {
  const triple = (key: string): Triple | undefined => {
    const numbers = view.get(key)?.split("_").map(Number) ?? [];
    return numbers.length === 3 && numbers.every(Number.isFinite) ? (numbers as Triple) : undefined;
  };
  const whole = (text?: string | null): bigint | undefined =>
    /^-?\d{1,23}$/.test(text ?? "") ? BigInt(text ?? 0) : undefined;
  const [x, y] = (view.get("at") ?? "").split("_").map(whole);
  const scale = Number(view.get("scale"));
  const hasCamera = x !== undefined && y !== undefined && scale > 0;
  const colouring = colourings.find((name) => name === view.get("colour"));
  return {
    first: {
      camera: hasCamera ? { x, y, scale: clamp(scale, 2 ** -53, 4096) } : undefined,
      follows: view.has("follow"),
      layer: whole(view.get("layer")),
      cuts: triple("cuts")?.map((cut) => clamp(cut, 0, 1)) as Triple | undefined,
    },
    orbit: triple("orbit"),
    preferences: {
      ...(view.has("shape") && { cubes: view.get("shape") === "cubes" }),
      ...(colouring && { colouring }),
    },
  };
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

/** An address on Catagolue is none of ours: it spells out a pattern, which the engine reads. */
export function isAddress(text = ""): boolean {
  return /^https?:\/\/(?!catagolue\.)\S+$/.test(text.trim());
}

/** The address that a pasted or dropped text is, if it is one. */
export async function addressIn(blob: Blob): Promise<URL | undefined> {
  try {
    const text = blob.size <= 2 * maxLength ? (await blob.text()).trim() : "";
    return isAddress(text) ? new URL(text) : undefined;
  } catch {
    return undefined; // Reading it as a file will say what is wrong.
  }
}

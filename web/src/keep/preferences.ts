import type { Colouring, OwnColours } from "../protocol";
import { colourings } from "../render/solid";

export const themes = { green: "Green", light: "Light", "colour-blind": "Colour-blind safe" };

export interface Preferences {
  theme: string;
  own: OwnColours | undefined;
  lines: boolean;
  /** Whether the time line is tall. */
  plot: boolean;
  tools: boolean;
  cubes: boolean;
  colouring: Colouring;
  /** Work kept before this time is not offered again unasked. */
  declinedAt: number;
  wasOfferedLesson: boolean;
}

const key = "petri.preferences";
const version = 1;

/** Whatever is missing or damaged takes its default. */
export function readPreferences(): Preferences {
  let stored: Partial<Preferences> = {};
  try {
    stored = JSON.parse(localStorage.getItem(key) ?? "{}") ?? {};
  } catch {
    // The defaults will do.
  }
  const { own } = stored;
  const colours = [own?.background, own?.young, own?.old, own?.trail];
  return {
    theme: Object.keys(themes).find((name) => name === stored.theme) ?? "green",
    own: colours.every((colour) => /^#[0-9a-f]{6}$/.test(colour ?? "")) ? own : undefined,
    lines: stored.lines !== false,
    plot: stored.plot === true,
    tools: stored.tools === true,
    cubes: stored.cubes === true,
    colouring: colourings.find((name) => name === stored.colouring) ?? "neighbours",
    declinedAt: Number(stored.declinedAt) || 0,
    wasOfferedLesson: stored.wasOfferedLesson === true,
  };
}

export function writePreferences(preferences: Preferences): void {
  try {
    localStorage.setItem(key, JSON.stringify({ version, ...preferences }));
  } catch {
    // They last until the page is closed. Keeping work reports a store that refuses.
  }
}

export function prefersReducedMotion(): boolean {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}

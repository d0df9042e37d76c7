import { withToken } from "../keep/token";
import type { Start } from "../protocol";
import { startKeys } from "../start-keys";

/** A block that erupts in billows. They keep its symmetry, as in a kaleidoscope. */
export const solidScene: Start = {
  rule: "Pyroclastic",
  size: "64x64x64",
  soup: "6x8x6",
  fill: "1",
};

export const quickPatterns: Record<number, [label: string, name: string][]> = {
  2: [
    ["Glider", "glider"],
    ["Pulsar", "pulsar"],
    ["Gosper gun", "gosper-gun"],
  ],
  3: [
    ["4555 glider", "bays-glider-4555"],
    ["5766 glider", "bays-glider-5766"],
  ],
};

export function newSeed(): number {
  return Math.floor(Math.random() * 2 ** 32);
}

/** Whether a query asks for any start. */
export function hasStart(query: URLSearchParams): boolean {
  return startKeys.some((key) => query.has(key));
}

/** The start that a URL's query asks for. `served` means the file given to `petri serve`. */
export async function linkedStart(query: URLSearchParams): Promise<Start> {
  const start: Start = {};
  for (const key of startKeys) {
    const value = query.get(key);
    if (value) start[key] = value;
  }
  // A query reads "+" as a space, and grid shifts and MAP rules have pluses.
  if (start.rule && /^MAP|:/i.test(start.rule)) {
    start.rule = start.rule.replace(/^MAP.*|:.*/i, (part) => part.replaceAll(" ", "+"));
  }
  if (start.pattern?.includes("/")) start.pattern = start.pattern.replaceAll(" ", "+");
  if (query.has("served")) {
    const response = await fetch(withToken("served-pattern")).catch(() => undefined);
    start.file = new Uint8Array(response?.ok ? await response.arrayBuffer() : new ArrayBuffer(0));
  }
  return start;
}

import { withToken } from "../keep/token";
import type { NamedRule, Start } from "../protocol";

/** A ball of soup that grows to fill the grid, and never stops boiling. */
export const solidScene: Start = { rule: "3D4,7/5,8", fill: "0.2", soup: "20x20x20" };

/** What a link's query may say. */
const startKeys = ["pattern", "rule", "size", "edges", "fill", "seed", "soup"] as const;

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

export function presetStart({ rule, fill, soupSide, dimensions }: NamedRule): Start {
  const start: Start = { rule, fill: String(fill) };
  if (soupSide > 0) start.soup = Array(dimensions).fill(soupSide).join("x");
  return start;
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

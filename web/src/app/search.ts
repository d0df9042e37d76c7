import type { BuiltIn } from "../protocol";

/** Other words for what an entry does, by the first word of its behaviour. */
const synonyms: Record<string, string> = {
  settles: "methuselah",
  dies: "methuselah diehard",
  spaceship: "ship",
  grows: "growth",
  doubles: "replicator",
};

/** In lower case, and without accents. */
function plain(text: string): string {
  return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
}

function greatestDivisor(a: number, b: number): number {
  return b === 0 ? a : greatestDivisor(b, a % b);
}

/** The period and the speed as the field writes them, such as `p4` and `c/4`. */
function notationsOf({ behaviour }: BuiltIn): string[] {
  const period = Number(behaviour.match(/period (\d+)/)?.[1] ?? 0);
  const moves = behaviour.match(/moves (\S+)/)?.[1]?.split(",") ?? [];
  const cells = Math.max(0, ...moves.map((move) => Math.abs(Number(move))));
  const speed = (by: number): string => `${cells / by === 1 ? "" : cells / by}c/${period / by}`;
  const speeds = cells > 0 ? [speed(1), speed(greatestDivisor(cells, period))] : [];
  return period > 0 ? [`p${period}`, ...speeds] : [];
}

function matches(entry: BuiltIn, word: string): boolean {
  if (/^(p\d+|\d*c\/\d+)$/.test(word)) return notationsOf(entry).includes(word);
  const kind = synonyms[entry.behaviour.split(/[ ,]/)[0] ?? ""] ?? "";
  const text = plain(`${Object.values(entry).join(" ")} ${entry.dimensions}d ${kind}`);
  return text.includes(word.length > 3 ? word.replace(/s$/, "") : word);
}

/** The entries that have every word. Titles come first, and then the dimensions in use. */
export function search(library: BuiltIn[], query: string, dimensions: number): BuiltIn[] {
  const phrase = plain(query).trim();
  const rank = (entry: BuiltIn): number =>
    Number(entry.dimensions !== dimensions) + (plain(entry.title).includes(phrase) ? 0 : 2);
  return library
    .filter((entry) => phrase.split(/\s+/).every((word) => matches(entry, word)))
    .sort((a, b) => rank(a) - rank(b));
}

import type { JSX } from "preact";
import type { Insight, World } from "../protocol";
import type { WorldProps } from "./props";

function listText(counts: number[]): string {
  return counts.length === 0
    ? "no count"
    : new Intl.ListFormat("en", { type: "disjunction" }).format(counts.map(String));
}

/** What a cell is and will be, and why. */
function fateText({ state, next, liveNeighbours: count }: Insight, world: World): [string, string] {
  if (world.tabled) {
    const fate = next === state ? "stays so" : `goes to state ${next}`;
    return [`In state ${state}: it ${fate}.`, `${world.rule} looks that up from the neighbours.`];
  }
  const neighbours = `${count} live neighbour${count === 1 ? "" : "s"}`;
  if (state > 1) {
    const fate = next === 0 ? "is gone next" : `goes on to state ${next}`;
    return [
      `Dying, in state ${state}: it ${fate}.`,
      `Its ${neighbours} make no difference in ${world.rule}.`,
    ];
  }
  const ifAlive = next === 1 ? "survives" : next === 0 ? "dies" : "starts to die";
  const fate =
    state === 1
      ? `Alive, with ${neighbours}: it ${ifAlive}.`
      : `Dead, with ${neighbours}: it ${next ? "is born" : "stays dead"}.`;
  if (world.inverts)
    return [fate, `${world.rule} fills empty space, so some generations are shown inverted.`];
  if (world.range > 1) return [fate, `This rule counts the cells up to ${world.range} away.`];
  if (!world.totalistic) return [fate, `In ${world.rule}, it depends on where the neighbours are.`];
  const clause =
    state === 1
      ? `survives with ${listText(world.survival)}`
      : `is born with ${listText(world.birth)}`;
  return [fate, `In ${world.rule}, a cell ${clause}.`];
}

export function Fate({ state: { insight }, world }: WorldProps): JSX.Element {
  const [fate, reason] = insight
    ? fateText(insight, world)
    : ["Point at a cell", "to see what will become of it."];
  return (
    <output class="group fate" aria-label="Fate">
      <strong>{fate}</strong> {reason}
    </output>
  );
}

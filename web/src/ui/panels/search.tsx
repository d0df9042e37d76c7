import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Controller } from "../../app/controller";
import type { Goal, SearchResult } from "../../protocol";
import { Button, Choice, TextField } from "../fields";
import { useLasting } from "../lasting";
import type { WorldProps } from "../props";

interface Sought {
  label: string;
  goal: Goal;
  /** How many axes it moves along. */
  axes: number;
}

const kinds: [Sought, ...Sought[]] = [
  { label: "A diagonal ship", goal: "ship", axes: 2 },
  { label: "An orthogonal ship", goal: "ship", axes: 1 },
  { label: "An oscillator", goal: "oscillator", axes: 0 },
  { label: "A still life", goal: "still-life", axes: 0 },
];
const maxPeriod = 12;

function numbers(first: number, last: number): string[] {
  return Array.from({ length: last - first + 1 }, (_, index) => String(first + index));
}

/** A find waits for a tap, since the user may have drawn something while it was sought. */
function Outcome({ app, result }: { app: Controller; result: SearchResult }): JSX.Element {
  const [first] = result.solutions;
  if (!first) return <p>There is no {result.scope}.</p>;
  return (
    <>
      <p>
        Found: {first.name && `${first.name}, `}
        {first.population} cells. That is one {result.scope}.
      </p>
      <Button onClick={() => void app.openFile(new Blob([first.rle]), first.name || "found")}>
        Open it
      </Button>
    </>
  );
}

export function SearchSection({ app, state, world }: WorldProps): JSX.Element {
  const [kind, setKind] = useLasting("search.kind", kinds[0]);
  const [chosenPeriod, setPeriod] = useLasting("search.period", 4);
  const [chosenDistance, setDistance] = useLasting("search.distance", 1);
  const [boxes, setBoxes] = useLasting<Record<number, string>>("search.boxes", {
    2: "5x5",
    3: "5x5x5",
  });
  const outcome = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (state.searched) outcome.current?.scrollIntoView({ block: "nearest" });
  }, [state.searched]);
  if (!state.isNative) {
    return (
      <section>
        <p class="note">
          A search for a ship, an oscillator or a parent needs the native engine, which ./petri
          starts on your own computer.
        </p>
      </section>
    );
  }
  const { goal, axes } = kind;
  const { dimensions, rule } = world;
  const minPeriod = goal === "oscillator" ? 2 : 1;
  const period = goal === "still-life" ? 1 : Math.max(chosenPeriod, minPeriod);
  const distance = Math.min(chosenDistance, period);
  const move = Array.from({ length: dimensions }, (_, axis) => (axis < axes ? distance : 0));
  const box = boxes[dimensions] ?? "";
  const { edition = world.edition } = state.searched ?? {};
  const result = edition === world.edition ? state.searched : undefined;
  return (
    <section>
      <Choice
        label="Search for"
        value={kind.label}
        options={kinds.map(({ label }) => label)}
        onChange={(text) => setKind(kinds.find(({ label }) => label === text) ?? kind)}
      />
      {goal !== "still-life" && (
        <Choice
          label="Period"
          value={String(period)}
          options={numbers(minPeriod, maxPeriod)}
          onChange={(text) => setPeriod(Number(text))}
        />
      )}
      {goal === "ship" && (
        <Choice
          label="Speed"
          value={String(distance)}
          options={numbers(1, period).map((cells) => [
            cells,
            `${cells === "1" ? "" : cells}c/${period}`,
          ])}
          onChange={(text) => setDistance(Number(text))}
        />
      )}
      <TextField
        label="In a box of"
        value={box}
        onCommit={(text) => setBoxes({ ...boxes, [dimensions]: text })}
      />
      {state.jobs.includes("search") ? (
        <Button onClick={() => app.finder.stop("search")}>Stop searching</Button>
      ) : (
        <div class="pair">
          <Button onClick={() => void app.finder.searchBox({ goal, rule, box, period, move })}>
            Search
          </Button>
          <Button onClick={() => void app.finder.searchParent()}>What came before?</Button>
        </div>
      )}
      <div class="searched" aria-live="polite" ref={outcome}>
        {result && <Outcome app={app} result={result} />}
      </div>
      <p class="note">
        A search finds a pattern in this rule, or proves that there is none. A ship needs room in
        the box for a whole period's travel. What came before is a parent of the{" "}
        {state.selection ? "selection" : "pattern"}, alone in unbounded space.
      </p>
    </section>
  );
}

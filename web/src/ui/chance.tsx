import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { newSeed } from "../app/starts";
import type { WorldProps } from "./props";

/** Noise does most at the smallest chances, so its stops are spaced by powers of ten. */
const noiseStops = [0, 1e-6, 3e-6, 1e-5, 3e-5, 1e-4, 3e-4, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 0.5];
const rateStops = Array.from({ length: 100 }, (_, index) => (index + 1) / 100);

interface ChanceProps {
  label: string;
  chance: number;
  stops: number[];
  disabled: boolean;
  onChange(chance: number): void;
}

function Chance({ label, chance, stops, disabled, onChange }: ChanceProps): JSX.Element {
  const [shown, setShown] = useState(chance);
  useLayoutEffect(() => setShown(chance), [chance]);
  const text = `${Number((shown * 100).toPrecision(3))}%`;
  const stopOf = (event: JSX.TargetedEvent<HTMLInputElement>): number =>
    stops[event.currentTarget.valueAsNumber] ?? chance;
  return (
    <label>
      <span>
        {label} {text}
      </span>
      <input
        type="range"
        aria-label={label}
        aria-valuetext={text}
        max={stops.length - 1}
        value={stops.filter((stop) => stop < shown).length}
        disabled={disabled}
        onInput={(event) => setShown(stopOf(event))}
        onChange={(event) => onChange(stopOf(event))}
      />
    </label>
  );
}

export function ChanceSection({ app, world }: WorldProps): JSX.Element {
  return (
    <section class="chances">
      <Chance
        label="Noise"
        chance={world.noise}
        stops={noiseStops}
        disabled={!world.bounded}
        onChange={(chance) => void app.change({ type: "setNoise", chance, seed: newSeed() })}
      />
      <Chance
        label="Update chance"
        chance={world.updateRate}
        stops={rateStops}
        disabled={!world.bounded}
        onChange={(chance) => void app.change({ type: "setUpdateRate", chance, seed: newSeed() })}
      />
      <p class="note">
        {world.bounded
          ? "The chances that a cell flips in a generation, and that it follows the rule at all."
          : "Noise and an update chance need a grid."}
      </p>
    </section>
  );
}

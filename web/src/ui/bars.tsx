import type { JSX } from "preact";
import { IconButton } from "./buttons";
import type { Controller, Panel, State } from "./controller";
import { countText, scaled } from "./format";
import { quickPatterns, solidScene } from "./starts";

export interface Props {
  controller: Controller;
  state: State;
}

const speeds = [1, 2, 5, 10, 20, 30, 60, 120, 240, 1000, 5000, Number.POSITIVE_INFINITY];

function Counter({ label, digits }: { label: string; digits: string }): JSX.Element {
  return (
    <div class="counter">
      <span aria-hidden="true">{label}</span>
      <output aria-label={label} aria-live="off">
        {countText(digits)}
      </output>
    </div>
  );
}

export function TopBar({ controller, state }: Props): JSX.Element {
  const dimensions = state.world?.dimensions ?? 2;
  const panelButton = (panel: Panel, label: string): JSX.Element => (
    <IconButton
      icon={panel}
      label={label}
      aria-expanded={state.panel === panel}
      onClick={() => controller.update({ panel: state.panel === panel ? undefined : panel })}
    />
  );
  const switchTo = (wanted: number): void => {
    if (wanted === dimensions) return;
    controller.edit({ type: "open", start: wanted === 3 ? solidScene : {} });
  };
  return (
    <header>
      <h1>Petri</h1>
      <div class="segments">
        {[2, 3].map((count) => (
          <button
            type="button"
            key={count}
            aria-pressed={count === dimensions}
            onClick={() => switchTo(count)}
          >
            {count}D
          </button>
        ))}
      </div>
      <div class="counters">
        <Counter label="Generation" digits={state.counts.generation} />
        <Counter label="Population" digits={state.counts.population} />
      </div>
      {panelButton("settings", "Settings")}
      {panelButton("help", "Help")}
    </header>
  );
}

function Speed({ controller, state }: Props): JSX.Element {
  const limited = Number.isFinite(state.speed);
  const lagging = state.playing && state.rate > 0 && state.rate < state.speed * 0.9;
  const asked = limited ? `${scaled(state.speed)}gen/s` : "Fastest";
  return (
    <div class="speed">
      <span>{lagging ? `${scaled(state.rate)}gen/s` : asked}</span>
      <input
        type="range"
        aria-label="Speed"
        aria-valuetext={limited ? `${state.speed} a second` : "as fast as possible"}
        max={speeds.length - 1}
        value={speeds.indexOf(state.speed)}
        onInput={(event) => controller.pace({ speed: speeds[event.currentTarget.valueAsNumber] })}
      />
    </div>
  );
}

export function Dock({ controller, state }: Props): JSX.Element {
  const { playing, erasing } = state;
  const dimensions = state.world?.dimensions ?? 2;
  return (
    <footer>
      <div class="group transport">
        <IconButton
          class="primary"
          icon={playing ? "pause" : "play"}
          label={playing ? "Pause" : "Play"}
          onClick={() => controller.pace({ playing: !playing })}
        />
        <IconButton icon="step" label="Step" onClick={() => controller.step()} />
        <Speed controller={controller} state={state} />
        <IconButton icon="dice" label="Randomise" onClick={() => controller.randomise()} />
        <IconButton icon="clear" label="Clear" onClick={() => controller.edit({ type: "clear" })} />
      </div>
      <div class="group">
        {dimensions === 2 && (
          <div class="segments">
            {(["Draw", "Erase"] as const).map((label) => (
              <IconButton
                key={label}
                icon={label === "Draw" ? "draw" : "erase"}
                label={label}
                aria-pressed={erasing === (label === "Erase")}
                onClick={() => controller.update({ erasing: label === "Erase" })}
              />
            ))}
          </div>
        )}
        {quickPatterns[dimensions].map(([label, pattern]) => (
          <button
            type="button"
            key={pattern}
            onClick={() => controller.edit({ type: "open", start: { pattern } })}
          >
            {label}
          </button>
        ))}
      </div>
    </footer>
  );
}

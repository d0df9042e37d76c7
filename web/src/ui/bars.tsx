import type { JSX } from "preact";
import { newSeed, quickPatterns, solidScene } from "../app/starts";
import { type Panel, type State, speeds } from "../app/state";
import { IconButton } from "./buttons";
import { countText, scaled, sentence } from "./format";
import type { Props } from "./props";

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

export function TopBar({ app, state }: Props): JSX.Element {
  const dimensions = state.world?.dimensions ?? 2;
  const panelButton = (panel: Panel, style?: string): JSX.Element => (
    <IconButton
      class={style}
      icon={panel}
      label={sentence(panel)}
      aria-expanded={state.panel === panel}
      onClick={() => app.store.update({ panel: state.panel === panel ? undefined : panel })}
    />
  );
  const switchTo = (wanted: number): void => {
    if (wanted === dimensions) return;
    if (app.autosave.lastGood?.edited)
      app.store.tell("Your drawing is in Kept, and Undo brings it back");
    void app.open(wanted === 3 ? solidScene : {});
  };
  return (
    <header>
      <h1>
        Petri <small>{state.world && (state.isNative ? "native" : "in browser")}</small>
      </h1>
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
      {panelButton("library")}
      {panelButton("find", "roomy")}
      {panelButton("settings")}
      {panelButton("view", "roomy")}
      {panelButton("share", "roomy")}
      {panelButton("kept", "roomy")}
      {panelButton("help")}
    </header>
  );
}

function Speed({ app, state }: Props): JSX.Element {
  const { rate = Number.POSITIVE_INFINITY, step = 1 } = speeds[state.speed] ?? {};
  const lagging = step === 1 && state.playing && state.rate > 0 && state.rate < rate * 0.9;
  const paced = Number.isFinite(rate) ? `${scaled(rate)}gen/s` : "Fastest";
  const asked = step > 1 ? `Steps of 2^${Math.log2(step)}` : paced;
  return (
    <div class="speed">
      <span>{lagging ? `${scaled(state.rate)}gen/s` : asked}</span>
      <input
        type="range"
        aria-label="Speed"
        aria-valuetext={asked}
        max={speeds.length - 1}
        value={state.speed}
        onInput={(event) => app.pace({ speed: event.currentTarget.valueAsNumber })}
      />
    </div>
  );
}

function Pens({ app, state }: Props): JSX.Element[] {
  return (["draw", "erase"] as const).map((tool) => (
    <IconButton
      key={tool}
      icon={tool}
      label={sentence(tool)}
      aria-pressed={state.tool === tool}
      onClick={() => app.editor.choose(tool)}
    />
  ));
}

function Builders({ app: { store }, state }: Props): JSX.Element[] {
  const choose = (building: State["building"]): void => {
    store.update({ building });
    if (building) store.tell(`Tap a face to ${building} a cube, and drag to turn`);
  };
  return (["add", "remove"] as const).map((use) => (
    <IconButton
      key={use}
      icon={`${use}Cube`}
      label={`${sentence(use)} cubes`}
      word={sentence(use)}
      aria-pressed={state.building === use}
      onClick={() => choose(state.building === use ? undefined : use)}
    />
  ));
}

export function Dock({ app, state }: Props): JSX.Element {
  const { world, preferences } = state;
  const runs = state.playing || state.seeking;
  const dimensions = world?.dimensions ?? 2;
  return (
    <footer>
      <div class="group">
        <IconButton
          class="primary"
          icon={runs ? "pause" : "play"}
          label={runs ? "Pause" : "Play"}
          onClick={() => app.togglePlay()}
        />
        <IconButton
          icon="step"
          label="Step"
          onClick={() => void app.travel({ type: "step", by: 1n })}
        />
        <Speed app={app} state={state} />
        <IconButton
          icon="undo"
          label="Undo"
          disabled={!world?.canUndo}
          onClick={() => void app.travel({ type: "undo" })}
        />
        <IconButton
          icon="dice"
          label="Randomise"
          word="Random"
          onClick={() => void app.change({ type: "randomise", seed: newSeed() })}
        />
        <IconButton icon="clear" label="Clear" onClick={() => void app.clear()} />
      </div>
      <div class="group second">
        {dimensions === 2 || state.layer !== undefined ? (
          <Pens app={app} state={state} />
        ) : (
          <Builders app={app} state={state} />
        )}
        <IconButton
          icon="tools"
          label="More tools"
          word="Tools"
          aria-expanded={preferences.tools}
          onClick={() => app.store.prefer({ tools: !preferences.tools })}
        />
        {quickPatterns[dimensions]?.map(([label, pattern]) => (
          <button
            type="button"
            class="quick"
            key={pattern}
            onClick={() => void app.open({ pattern })}
          >
            {label}
          </button>
        ))}
      </div>
    </footer>
  );
}

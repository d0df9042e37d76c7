import type { JSX } from "preact";
import { presetStart } from "../../app/starts";
import type { Edges, Subject } from "../../protocol";
import { Choice, Message, TextField } from "../fields";
import { scaled } from "../format";
import { Opener } from "../opener";
import type { Props, WorldProps } from "../props";

const edgeNames: Record<Edges, string> = {
  wrap: "Wrap round",
  dead: "Dead",
  "klein-top": "Klein bottle, twisted top",
  "klein-sides": "Klein bottle, twisted sides",
  "cross-surface": "Cross-surface",
  sphere: "Sphere",
};

interface CountsProps {
  label: string;
  max: number;
  chosen: number[];
  onToggle(count: number): void;
}

function CountSwitches({ label, max, chosen, onToggle }: CountsProps): JSX.Element {
  return (
    <fieldset>
      <legend>{label}</legend>
      {Array.from({ length: max + 1 }, (_, count) => count).map((count) => (
        <button
          type="button"
          key={count}
          aria-pressed={chosen.includes(count)}
          onClick={() => onToggle(count)}
        >
          {count}
        </button>
      ))}
    </fieldset>
  );
}

function problemOf({ state }: Props, ...subjects: Subject[]): string | undefined {
  return state.problem && subjects.includes(state.problem.subject)
    ? state.problem.message
    : undefined;
}

function RuleSection(props: WorldProps): JSX.Element {
  const { app, state, world } = props;
  const { birth, survival } = world;
  const presets = state.catalogue.presets.filter(
    (preset) => preset.dimensions === world.dimensions,
  );
  const current = presets.find((preset) => preset.rule === world.rule)?.name;
  return (
    <section>
      <Choice
        label="Preset"
        value={current ?? "Custom"}
        options={[
          ...(current ? [] : ["Custom"]),
          ...presets.map(({ name }) => [name, name] as const),
        ]}
        onChange={(value) => {
          const preset = presets.find(({ name }) => name === value);
          if (preset) app.open(presetStart(preset));
        }}
      />
      <TextField
        label="Rule"
        value={world.rule}
        problem={problemOf(props, "rule")}
        onCommit={(text) => app.change({ type: "setRule", text })}
      />
      {world.totalistic && (
        <>
          <CountSwitches
            label="Birth counts"
            max={world.neighbours}
            chosen={birth}
            onToggle={(count) => app.change({ type: "toggleBirth", count })}
          />
          <CountSwitches
            label="Survival counts"
            max={world.neighbours}
            chosen={survival}
            onToggle={(count) => app.change({ type: "toggleSurvival", count })}
          />
        </>
      )}
    </section>
  );
}

function GridSection(props: WorldProps): JSX.Element {
  const { app, state, world } = props;
  const isFlat = world.dimensions === 2;
  const isEndless = world.size === "infinite";
  const fixed = isEndless ? (isFlat ? "512x512" : "64x64x64") : world.size;
  return (
    <section>
      <Choice
        label="Space"
        value={world.followsScreen ? "" : world.size}
        options={[
          ["infinite", "Unbounded"],
          [fixed, "A fixed grid"],
          ...(isFlat ? [["", "As large as the window"] as const] : []),
        ]}
        onChange={(text) => app.change({ type: "setSize", text })}
      />
      <TextField
        label="Size"
        value={world.size}
        problem={problemOf(props, "size")}
        onCommit={(text) => app.change({ type: "setSize", text })}
      />
      <Choice
        label="Edges"
        value={world.edges}
        disabled={isEndless}
        options={Object.entries(edgeNames).slice(0, isFlat ? undefined : 2)}
        onChange={(value) => app.change({ type: "setEdges", edges: value as Edges })}
      />
      <label>
        <span>Fill {Math.round(state.fill * 100)}%</span>
        <input
          type="range"
          aria-label="Fill"
          value={state.fill * 100}
          onInput={(event) => app.store.update({ fill: event.currentTarget.valueAsNumber / 100 })}
          onChange={() => world.seed && !state.selection && app.randomise()}
        />
      </label>
      <Message text={problemOf(props, "fill", "seed")} />
      {world.seed && <p class="note">Seed {world.seed}</p>}
    </section>
  );
}

function WorkerSection({ app, state, world }: WorldProps): JSX.Element {
  const { x, y, z } = world.grid.size;
  const cellRate = world.bounded ? `, ${scaled(state.rate * Number(x * y * z))}cell/s` : "";
  return (
    <section>
      <Choice
        label="Workers"
        value={String(world.threads)}
        disabled={world.maxThreads === 1}
        options={Array.from({ length: world.maxThreads }, (_, index) => String(index + 1))}
        onChange={(value) => app.change({ type: "setThreads", count: Number(value) })}
      />
      <output class="note" aria-label="Rate" aria-live="off">
        {state.playing && state.rate > 0
          ? `${scaled(state.rate)}gen/s${cellRate}, in the ${world.engine} engine`
          : "The rate shows while playing."}
      </output>
      <output class="note" aria-label="Engine">
        {state.isNative
          ? "The native engine, in the petri process, computes the cells."
          : "WebAssembly, in this browser, computes the cells."}
      </output>
      {!crossOriginIsolated && !state.isNative && (
        <p class="note">This host allows only one worker.</p>
      )}
    </section>
  );
}

export function Settings(props: WorldProps): JSX.Element {
  return (
    <>
      <RuleSection {...props} />
      <GridSection {...props} />
      <WorkerSection {...props} />
      <Opener {...props} />
    </>
  );
}

import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { newSeed } from "../../app/starts";
import type { State } from "../../app/state";
import type { Edges, Subject } from "../../protocol";
import { ChanceSection } from "../chance";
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

function problemOf({ state }: Props, ...subjects: Subject[]): State["problem"] {
  return state.problem && subjects.includes(state.problem.subject) ? state.problem : undefined;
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
        onChange={(name) => void app.change({ type: "choosePreset", name, seed: newSeed() })}
      />
      <TextField
        label="Rule"
        value={world.rule}
        problem={problemOf(props, "rule")}
        onCommit={(text) => void app.change({ type: "setRule", text })}
      />
      {world.totalistic && (
        <>
          <CountSwitches
            label="Birth counts"
            max={world.neighbours}
            chosen={birth}
            onToggle={(count) => void app.change({ type: "toggleBirth", count })}
          />
          <CountSwitches
            label="Survival counts"
            max={world.neighbours}
            chosen={survival}
            onToggle={(count) => void app.change({ type: "toggleSurvival", count })}
          />
        </>
      )}
    </section>
  );
}

function Fill({ app, world }: WorldProps): JSX.Element {
  const [percent, setPercent] = useState(world.fill * 100);
  useLayoutEffect(() => setPercent(world.fill * 100), [world.fill]);
  return (
    <label>
      <span>Fill {Math.round(percent)}%</span>
      <input
        type="range"
        aria-label="Fill"
        value={percent}
        onInput={(event) => setPercent(event.currentTarget.valueAsNumber)}
        onChange={(event) =>
          void app.change({ type: "setFill", fill: event.currentTarget.valueAsNumber / 100 })
        }
      />
    </label>
  );
}

function GridSection(props: WorldProps): JSX.Element {
  const { app, world } = props;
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
        onChange={(text) => void app.change({ type: "setSize", text })}
      />
      <TextField
        label="Size"
        value={world.size}
        problem={problemOf(props, "size")}
        onCommit={(text) => void app.change({ type: "setSize", text })}
      />
      <Choice
        label="Edges"
        value={world.edges}
        disabled={isEndless}
        options={Object.entries(edgeNames).slice(0, isFlat ? undefined : 2)}
        onChange={(value) => void app.change({ type: "setEdges", edges: value as Edges })}
      />
      <Fill {...props} />
      <Message text={problemOf(props, "fill", "seed")?.message} />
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
        onChange={(value) => void app.change({ type: "setThreads", count: Number(value) })}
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
      <ChanceSection {...props} />
      <WorkerSection {...props} />
      <Opener {...props} />
    </>
  );
}

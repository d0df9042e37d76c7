import type { JSX } from "preact";
import { useEffect, useId, useState } from "preact/hooks";
import type { Subject, World } from "../protocol";
import type { Props } from "./bars";
import { pickFile } from "./files";
import { scaled, sentence } from "./format";
import { presetStart } from "./starts";

interface TextFieldProps {
  label: string;
  value: string;
  problem: string | undefined;
  onCommit(text: string): void;
}

function Message({ id, text }: { id?: string; text: string | undefined }): JSX.Element | null {
  return text ? (
    <p id={id} class="problem" role="alert">
      {sentence(text)}
    </p>
  ) : null;
}

function TextField({ label, value, problem, onCommit }: TextFieldProps): JSX.Element {
  const id = useId();
  const [draft, setDraft] = useState(value);
  useEffect(() => setDraft(value), [value]);
  return (
    <div>
      <label>
        {label}
        <input
          type="text"
          value={draft}
          spellcheck={false}
          autocapitalize="off"
          aria-invalid={problem !== undefined}
          aria-describedby={problem ? id : undefined}
          onInput={(event) => setDraft(event.currentTarget.value)}
          onChange={(event) => onCommit(event.currentTarget.value.trim())}
        />
      </label>
      <Message id={id} text={problem} />
    </div>
  );
}

interface CountsProps {
  label: string;
  most: number;
  chosen: number[];
  onChange(chosen: number[]): void;
}

function CountSwitches({ label, most, chosen, onChange }: CountsProps): JSX.Element {
  const toggled = (count: number): number[] =>
    chosen.includes(count) ? chosen.filter((other) => other !== count) : [...chosen, count];
  return (
    <fieldset>
      <legend>{label}</legend>
      {Array.from({ length: most + 1 }, (_, count) => count).map((count) => (
        <button
          type="button"
          key={count}
          aria-pressed={chosen.includes(count)}
          onClick={() => onChange(toggled(count))}
        >
          {count}
        </button>
      ))}
    </fieldset>
  );
}

type SectionProps = Props & { world: World };

function problemOf({ state }: Props, ...subjects: Subject[]): string | undefined {
  return state.problem && subjects.includes(state.problem.subject)
    ? state.problem.message
    : undefined;
}

function RuleSection(props: SectionProps): JSX.Element {
  const { controller, state, world } = props;
  const { birth, survival } = world;
  const presets = state.presets.filter((preset) => preset.dimensions === world.dimensions);
  return (
    <section>
      <label>
        Preset
        <select
          value={presets.find((preset) => preset.rule === world.rule)?.name ?? ""}
          onChange={({ currentTarget }) => {
            const preset = presets.find(({ name }) => name === currentTarget.value);
            if (preset) controller.edit({ type: "open", start: presetStart(preset) });
          }}
        >
          <option value="" disabled>
            Custom
          </option>
          {presets.map(({ name }) => (
            <option key={name}>{name}</option>
          ))}
        </select>
      </label>
      <TextField
        label="Rule"
        value={world.rule}
        problem={problemOf(props, "rule")}
        onCommit={(text) => controller.edit({ type: "rule", text })}
      />
      {world.totalistic && (
        <>
          <CountSwitches
            label="Survival counts"
            most={world.neighbours}
            chosen={survival}
            onChange={(counts) => controller.edit({ type: "counts", birth, survival: counts })}
          />
          <CountSwitches
            label="Birth counts"
            most={world.neighbours}
            chosen={birth}
            onChange={(counts) => controller.edit({ type: "counts", birth: counts, survival })}
          />
        </>
      )}
    </section>
  );
}

function GridSection(props: SectionProps): JSX.Element {
  const { controller, state, world } = props;
  return (
    <section>
      <TextField
        label="Size"
        value={world.size}
        problem={problemOf(props, "size")}
        onCommit={(text) => controller.edit({ type: "size", text })}
      />
      <label>
        Edges
        <select
          value={world.edges}
          disabled={world.size === "infinite"}
          onChange={({ currentTarget }) =>
            controller.edit({ type: "edges", dead: currentTarget.value === "dead" })
          }
        >
          <option value="wrap">Wrap round</option>
          <option value="dead">Dead</option>
          {world.edges === "other" && <option value="other">As the suffix says</option>}
        </select>
      </label>
      <label>
        <span>Fill {Math.round(state.fill * 100)}%</span>
        <input
          type="range"
          aria-label="Fill"
          value={state.fill * 100}
          onInput={(event) => controller.update({ fill: event.currentTarget.valueAsNumber / 100 })}
          onChange={() => controller.randomise()}
        />
      </label>
      <Message text={problemOf(props, "fill", "seed")} />
      {world.seed && <p class="note">Seed {world.seed}</p>}
    </section>
  );
}

function WorkerSection({ controller, state, world }: SectionProps): JSX.Element {
  const cellRate = world.cells > 0 ? `, ${scaled(state.rate * world.cells)}cell/s` : "";
  return (
    <section>
      <label>
        Workers
        <select
          value={world.threads}
          disabled={state.mostThreads === 1}
          onChange={({ currentTarget }) =>
            controller.edit({ type: "threads", count: Number(currentTarget.value) })
          }
        >
          {Array.from({ length: state.mostThreads }, (_, index) => index + 1).map((count) => (
            <option key={count}>{count}</option>
          ))}
        </select>
      </label>
      <output class="note" aria-label="Rate" aria-live="off">
        {state.playing && state.rate > 0
          ? `${scaled(state.rate)}gen/s${cellRate}`
          : "The rate shows while playing."}
      </output>
      {!crossOriginIsolated && <p class="note">This host allows only one worker.</p>}
    </section>
  );
}

export function Settings(props: SectionProps): JSX.Element {
  return (
    <>
      <section>
        <button type="button" class="wide" onClick={() => pickFile(props.controller.openFile)}>
          Open a file
        </button>
        <p class="note">Or drop a pattern on the page, or paste one.</p>
      </section>
      <RuleSection {...props} />
      <GridSection {...props} />
      <WorkerSection {...props} />
    </>
  );
}

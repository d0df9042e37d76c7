import type { ComponentChildren, JSX } from "preact";
import { useEffect, useId, useState } from "preact/hooks";
import { sentence } from "./format";

export function Message({
  id,
  text,
}: {
  id?: string;
  text: string | undefined;
}): JSX.Element | null {
  return text ? (
    <p id={id} class="problem" role="alert">
      {sentence(text)}
    </p>
  ) : null;
}

interface TextFieldProps {
  label: string;
  value: string;
  problem: string | undefined;
  onCommit(text: string): void;
}

export function TextField({ label, value, problem, onCommit }: TextFieldProps): JSX.Element {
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

interface ChoiceProps {
  label: string;
  value: string;
  /** Each is a value, or a value and its label. */
  options: readonly (string | readonly [string, string])[];
  disabled?: boolean;
  onChange(value: string): void;
}

export function Choice({ label, value, options, disabled, onChange }: ChoiceProps): JSX.Element {
  return (
    <label>
      <span>{label}</span>
      <select
        aria-label={label}
        value={value}
        disabled={disabled}
        onChange={(event) => onChange(event.currentTarget.value)}
      >
        {options.map((option) => {
          const [key, text] = typeof option === "string" ? [option, sentence(option)] : option;
          return (
            <option key={key} value={key}>
              {text}
            </option>
          );
        })}
      </select>
    </label>
  );
}

interface SwitchProps {
  children: ComponentChildren;
  on: boolean;
  onChange(on: boolean): void;
}

export function Switch({ children, on, onChange }: SwitchProps): JSX.Element {
  return (
    <button
      type="button"
      class="switch"
      role="switch"
      aria-checked={on}
      onClick={() => onChange(!on)}
    >
      {children}
    </button>
  );
}

export function Button(props: JSX.ButtonHTMLAttributes<HTMLButtonElement>): JSX.Element {
  return <button type="button" class="wide" {...props} />;
}

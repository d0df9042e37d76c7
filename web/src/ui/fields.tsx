import type { ComponentChildren, JSX } from "preact";
import { useId, useLayoutEffect, useState } from "preact/hooks";
import type { State } from "../app/state";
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
  placeholder?: string;
  problem?: State["problem"];
  onCommit(text: string): void;
}

/** It shows a refused text for just as long as it shows the reason. */
export function TextField(props: TextFieldProps): JSX.Element {
  const { label, placeholder, problem, onCommit } = props;
  const value = problem?.text ?? props.value;
  const id = useId();
  const [draft, setDraft] = useState(value);
  useLayoutEffect(() => setDraft(value), [value]);
  return (
    <div>
      <label>
        {label}
        <input
          type="text"
          value={draft}
          placeholder={placeholder}
          spellcheck={false}
          autocapitalize="off"
          aria-invalid={problem !== undefined}
          aria-describedby={problem ? id : undefined}
          onInput={(event) => setDraft(event.currentTarget.value)}
          onChange={(event) => onCommit(event.currentTarget.value.trim())}
        />
      </label>
      <Message id={id} text={problem?.message} />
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

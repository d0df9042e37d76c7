import { useState } from "preact/hooks";

const values = new Map<string, unknown>();

/** As `useState`, but it outlasts its panel, which is unmounted whenever another tab is chosen. */
export function useLasting<Value>(key: string, initial: Value): [Value, (value: Value) => void] {
  const [value, setValue] = useState(values.has(key) ? (values.get(key) as Value) : initial);
  const set = (next: Value): void => {
    values.set(key, next);
    setValue(next);
  };
  return [value, set];
}

/** In full below 10^12, and as `1.23e45` from there up. */
export function countText(digits: string): string {
  return digits.length <= 12 ? digits : `${digits[0]}.${digits.slice(1, 3)}e${digits.length - 1}`;
}

/** A coordinate, whole below 10^12 too. */
export function placeText(value: bigint): string {
  return value < 0n ? `\u2212${countText(String(-value))}` : countText(String(value));
}

/** `1.25 M`, ready for a unit. */
export function scaled(value: number): string {
  const prefixes = ["", "k", "M", "G", "T"];
  const rounded = Number(value.toPrecision(3));
  if (rounded >= 1e15) return `${rounded.toExponential().replace("+", "")} `;
  const step = Math.min(Math.max(Math.floor(Math.log10(rounded) / 3), 0), prefixes.length - 1);
  return `${Number((rounded / 1000 ** step).toPrecision(3))} ${prefixes[step]}`;
}

export function sentence(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

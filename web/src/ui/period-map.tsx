import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { CellsOfPeriod } from "../protocol";

/** Okabe and Ito's, which stay apart for the colour-blind. The longest period takes the first. */
const colours = ["#e69f00", "#56b4e9", "#009e73", "#f0e442", "#0072b2", "#d55e00", "#cc79a7"];
const statorColour = "#888";

function drawingOf(parts: CellsOfPeriod[]): JSX.Element {
  const colourOf = (part: CellsOfPeriod, index: number): string | undefined =>
    part.period === 1 ? statorColour : colours[(parts.length - 1 - index) % colours.length];
  const side = (axis: 0 | 1): number =>
    parts.flatMap(({ cells }) => cells).reduce((max, cell) => Math.max(max, cell[axis] + 1), 1);
  return (
    <figure class="period-map">
      <svg viewBox={`0 0 ${side(0)} ${side(1)}`} role="img" aria-label="Period map">
        {parts.map((part, index) => (
          <path
            key={part.period}
            fill={colourOf(part, index)}
            d={part.cells.map(([x, y]) => `M${x} ${y}h.9v.9h-.9z`).join("")}
          />
        ))}
      </svg>
      <figcaption>
        {parts.map((part, index) => (
          <span key={part.period}>
            <i style={{ background: colourOf(part, index) }} />
            {part.period === 1 ? "Stator" : `Period ${part.period}`}: {part.cells.length}
          </span>
        ))}
      </figcaption>
    </figure>
  );
}

/** An oscillator's cells, coloured by the period with which each repeats. */
export function PeriodMap({ parts }: { parts: CellsOfPeriod[] }): JSX.Element {
  return useMemo(() => drawingOf(parts), [parts]);
}

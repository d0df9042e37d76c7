// The texts of a pattern's script: labels among the cells, and a caption under them.

import type { JSX } from "preact";
import type { Lens, Spot } from "../camera";
import type { Label, Performance } from "../protocol";

const captionSize = 17;
const lineHeight = 1.2;

function Text({
  label: { text, size, alpha, colour },
  middle: [x, y],
}: {
  label: Omit<Label, "x" | "y">;
  middle: Spot;
}): JSX.Element {
  const lines = text.split("\n");
  return (
    <g font-size={size} opacity={alpha} fill={colour}>
      {lines.map((line, index) => (
        <text key={line} x={x} y={y + (index - (lines.length - 1) / 2) * size * lineHeight}>
          {line}
        </text>
      ))}
    </g>
  );
}

export function Labels({ script, lens }: { script: Performance; lens: Lens }): JSX.Element {
  const { top, height } = lens.free;
  const captionHeight = script.caption.split("\n").length * captionSize * lineHeight;
  return (
    <g class="labels">
      {script.labels.map((label) => (
        <Text
          key={`${label.x},${label.y},${label.text}`}
          label={label}
          middle={lens.spotOfPlace(label.x, label.y)}
        />
      ))}
      <Text
        label={{ text: script.caption, size: captionSize, alpha: 1 }}
        middle={[lens.centre[0], top + height - captionSize - captionHeight / 2]}
      />
    </g>
  );
}

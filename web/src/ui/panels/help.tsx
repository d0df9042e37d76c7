import type { JSX } from "preact";
import { shortcuts } from "../../app/keys";
import { Button } from "../fields";
import { showLesson } from "../lesson";
import type { Props } from "../props";

const keyNames: Record<string, string> = {
  " ": "Space",
  ArrowLeft: "←",
  ArrowRight: "→",
  ArrowUp: "↑",
  ArrowDown: "↓",
};

function keyName(key: string): string {
  return (
    keyNames[key] ??
    key.replace(/\b[A-Z]$/, "Shift+$&").replace(/\b[a-z]$/, (letter) => letter.toUpperCase())
  );
}

const rules = [
  ["Loneliness", "A live cell with fewer than two live neighbours dies.", "100010000"],
  ["Survival", "A live cell with two or three lives on.", "010010101"],
  ["Crowding", "A live cell with more than three dies.", "110011010"],
  ["Birth", "A dead cell with exactly three comes alive.", "101000010"],
] as const;

function Block({ cells }: { cells: string }): JSX.Element {
  return (
    <svg viewBox="0 0 30 30" aria-hidden="true">
      {[0, 1, 2, 3, 4, 5, 6, 7, 8].map((index) => (
        <rect
          key={index}
          class={`${cells[index] === "1" ? "alive" : ""} ${index === 4 ? "centre" : ""}`}
          x={(index % 3) * 10 + 1}
          y={Math.floor(index / 3) * 10 + 1}
          width="8"
          height="8"
          rx="1.5"
        />
      ))}
    </svg>
  );
}

export function Help({ app }: Props): JSX.Element {
  return (
    <section class="help">
      <p>
        In John Conway's Game of Life, every cell looks at its eight neighbours, and all change at
        once.
      </p>
      <ol>
        {rules.map(([name, text, cells]) => (
          <li key={name}>
            <Block cells={cells} />
            <p>
              <strong>{name}.</strong> {text}
            </p>
          </li>
        ))}
      </ol>
      <Button onClick={() => void showLesson(app, 0)}>Learn it in five steps</Button>
      <p>Newborn cells are bright and darken with age; the dead fade away. Drag to draw.</p>
      <p>
        In 3D a cell has 26 neighbours, and crowded cells are larger and warmer. Drag to turn, and
        pinch or scroll to zoom.
      </p>
      <p>
        Scroll or pinch to zoom, and use two fingers to pan. Drag along the time line, under the
        picture, to go back and forth.
      </p>
      <h2>Keys</h2>
      <dl>
        {shortcuts.map(({ keys, does }) => (
          <div key={does}>
            <dt>
              {keys
                .filter((key) => key !== "=")
                .map((key) => (
                  <kbd key={key}>{keyName(key)}</kbd>
                ))}
            </dt>
            <dd>{does}</dd>
          </div>
        ))}
      </dl>
    </section>
  );
}

// What is drawn over a flat view: coordinates, the selection, what is held, and a cell's neighbours.

import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { Held } from "../app/state";
import { clamp, type Lens } from "../camera";
import type { Box, Frame, Insight, Point } from "../protocol";
import { hasRoomForLines } from "../render/flat";
import { placeText } from "./format";
import { Labels } from "./labels";
import type { Props } from "./props";

/** Cut down to near the window, since SVG cannot draw at any distance. */
function cornersOf({ first, size }: Box, lens: Lens): string {
  const from = lens.cellAt([-50, -50]);
  const to = lens.cellAt([lens.view.width + 50, lens.view.height + 50]);
  const along = (axis: "x" | "y", end: number): bigint =>
    clamp(first[axis] + BigInt(end) * size[axis], from[axis] - 1n, to[axis] + 2n);
  return [0, 1, 3, 2]
    .map((corner) => lens.spotOf({ x: along("x", corner & 1), y: along("y", corner >> 1) }))
    .join(" ");
}

function cellShape(cell: Point, lens: Lens): string {
  if (lens.tiling === "squares")
    return cornersOf({ first: cell, size: { x: 1n, y: 1n, z: 1n } }, lens);
  const [right, down] = lens.middleOf(cell);
  const triangle = lens.isFlatSideUp(cell) ? [3, 7, 11] : [1, 5, 9];
  const hours = lens.tiling === "hexagons" ? [1, 3, 5, 7, 9, 11] : triangle;
  const radius = (lens.camera.scale * 6) / hours.length / 3 ** 0.5;
  return hours
    .map((hour) => (hour * Math.PI) / 6)
    .map((angle) => [right + radius * Math.cos(angle), down + radius * Math.sin(angle)])
    .join(" ");
}

/** The first layer's runs of pixels. */
function pathOf({ size: [width, height], bytes }: Frame): string {
  let path = "";
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const start = x;
      while (x < width && bytes[y * width + x]) x++;
      if (x > start) path += `M${start} ${y}H${x}v1H${start}z`;
    }
  }
  return path;
}

function Ghost({ held: { outline, at }, lens }: { held: Held; lens: Lens }): JSX.Element {
  const { frame } = outline;
  const path = useMemo(() => pathOf(frame), [frame]);
  const side = lens.camera.scale * 2 ** frame.zoom;
  const corner = lens.spotOf({ x: at.x + frame.corner.x, y: at.y + frame.corner.y });
  return (
    <g class="ghost">
      <polygon points={cornersOf({ first: at, size: outline.cells }, lens)} />
      <path
        d={path}
        transform={`matrix(${[side, 0, -lens.shear * side, lens.rise * side, ...corner]})`}
      />
    </g>
  );
}

function Neighbours({
  insight: { cell, around },
  lens,
}: {
  insight: Insight;
  lens: Lens;
}): JSX.Element {
  return (
    <g class="neighbours">
      {around
        .filter(({ offset }) => offset.z === 0n)
        .map(({ offset, alive }) => (
          <polygon
            key={`${offset.x},${offset.y}`}
            class={alive ? "counted" : ""}
            points={cellShape({ x: cell.x + offset.x, y: cell.y + offset.y, z: 0n }, lens)}
          />
        ))}
      <polygon class="chosen" points={cellShape(cell, lens)} />
    </g>
  );
}

function Rulers({ lens, grid }: { lens: Lens; grid: Box }): JSX.Element {
  const { view, camera } = lens;
  const from = lens.cellAt([24, view.top + 24]);
  const to = lens.cellAt([lens.free.width, view.height - view.bottom]);
  const marks = (axis: "x" | "y"): bigint[] => {
    const room = axis === "x" ? 8 * placeText(to.x).length + 24 : 36;
    const every = BigInt([1, 5, 10].find((cells) => cells * camera.scale >= room) ?? 20);
    const list: bigint[] = [];
    for (let mark = from[axis] - (from[axis] % every) - every; mark <= to[axis]; mark += every) {
      const onGrid = mark >= grid.first[axis] && mark < grid.first[axis] + grid.size[axis];
      if (onGrid && mark >= from[axis]) list.push(mark);
    }
    return list;
  };
  return (
    <g class="rulers">
      {marks("x").map((x) => (
        <text
          key={`x${x}`}
          x={lens.spotOf({ x, y: from.y })[0] + camera.scale / 2}
          y={view.top + 14}
          text-anchor="middle"
        >
          {placeText(x)}
        </text>
      ))}
      {marks("y").map((y) => (
        <text
          key={`y${y}`}
          class="row-number"
          x={5}
          y={lens.spotOf({ x: from.x, y })[1] + camera.scale / 2 + 4}
        >
          {placeText(y)}
        </text>
      ))}
    </g>
  );
}

export function Overlay({ state }: Props): JSX.Element | null {
  const { lens, world, selection, held, insight, preferences } = state;
  if (!lens || !world) return null;
  const hasRulers = preferences.lines && hasRoomForLines(lens, world) && lens.tiling === "squares";
  return (
    <svg class="overlay" aria-hidden="true">
      {hasRulers && <Rulers lens={lens} grid={world.grid} />}
      {selection && <polygon class="selection" points={cornersOf(selection, lens)} />}
      {held && <Ghost held={held} lens={lens} />}
      {state.script && <Labels script={state.script} lens={lens} />}
      {insight && <Neighbours insight={insight} lens={lens} />}
      <path class="cross" d={`M${lens.centre}m-12 0h24m-12-12v24`} />
    </svg>
  );
}

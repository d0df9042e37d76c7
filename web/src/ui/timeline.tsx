import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import type { Controller } from "../app/controller";
import type { Strip } from "../protocol";
import { countText } from "./format";
import type { Props } from "./props";

const fullHeight = 255;

/** The known bins' least or greatest heights, as points of an SVG. */
function edgeOf({ heights }: Strip, which: 0 | 1): string[] {
  const points: string[] = [];
  for (let bin = 0; 2 * bin < heights.length; bin++) {
    const height = heights[2 * bin + which];
    if (height) points.push(`${bin},${fullHeight - height}`);
  }
  return points;
}

function Chart({ strip, at }: { strip: Strip; at: number }): JSX.Element {
  const [least, greatest] = [edgeOf(strip, 0), edgeOf(strip, 1)];
  const upright = (step: number): string => `M${step} 0V${fullHeight}`;
  const [first, last] = [greatest[0], greatest.at(-1)].map((point) => point?.split(",")[0] ?? 0);
  return (
    <svg
      viewBox={`0 0 ${Math.max(strip.steps, 1)} ${fullHeight}`}
      preserveAspectRatio="none"
      aria-hidden="true"
    >
      <polygon points={`${first},${fullHeight} ${greatest.join(" ")} ${last},${fullHeight}`} />
      <polygon class="population" points={[...greatest, ...least.reverse()].join(" ")} />
      <path class="changes" d={strip.changes.map(upright).join("")} />
      <path class="present" d={upright(at)} />
    </svg>
  );
}

/** Sends one place at a time, so that a quick drag does not queue up the places that it passed. */
class Scrubber {
  private next: { share: number; continues: boolean } | undefined;
  private isBusy = false;

  constructor(private readonly app: Controller) {}

  async goTo(share: number, continues: boolean): Promise<void> {
    this.next = { share, continues: continues && this.next?.continues !== false };
    if (this.isBusy) return;
    this.isBusy = true;
    for (let place = this.take(); place; place = this.take())
      await this.app.travel({ type: "scrub", ...place });
    this.isBusy = false;
  }

  private take(): Scrubber["next"] {
    const { next } = this;
    this.next = undefined;
    return next;
  }
}

export function Timeline({ app, state: { strip, counts } }: Props): JSX.Element | null {
  const scrubber = useRef(new Scrubber(app)).current;
  /** Where the hand has it, as a share, since the session is a little behind. */
  const [dragged, setDragged] = useState<number>();
  if (!strip) return null;
  const at = dragged === undefined ? strip.present : Math.round(dragged * strip.steps);
  const most = countText(BigInt(strip.most).toString());
  return (
    <figure class="group timeline">
      <Chart strip={strip} at={at} />
      <figcaption>
        <span>{countText(strip.first)}</span>
        <span>
          Most cells: {strip.isExact ? "" : "at least "}
          {most}
        </span>
        <span>{countText(strip.last)}</span>
      </figcaption>
      <input
        type="range"
        aria-label="Time line"
        aria-valuetext={`Generation ${countText(counts.generation)}`}
        max={strip.steps}
        value={at}
        disabled={strip.steps === 0}
        onInput={({ currentTarget }) => {
          const share = currentTarget.valueAsNumber / strip.steps;
          void scrubber.goTo(share, dragged !== undefined);
          setDragged(share);
        }}
        onChange={() => setDragged(undefined)}
        onPointerUp={() => setDragged(undefined)}
      />
    </figure>
  );
}

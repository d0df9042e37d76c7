import type { JSX } from "preact";
import { useEffect, useMemo } from "preact/hooks";
import type { Controller } from "../../app/controller";
import { nameOf } from "../../keep/gallery";
import type { Work } from "../../keep/shelf";
import { IconButton } from "../buttons";
import { Button } from "../fields";
import { countText } from "../format";
import type { Props } from "../props";
import { imageOf } from "../thumbnail";

/** The states other than the latest that a work can be opened at. */
function otherStates({ marks = [], generation }: Work): [label: string, generation: bigint][] {
  const [start, ...later] = marks;
  const states = [
    ["Start", start] as const,
    ["Last edit", later.filter(({ isEdit }) => isEdit).at(-1)] as const,
  ];
  return states.flatMap(([label, mark]) =>
    mark && String(mark.generation) !== generation ? [[label, mark.generation]] : [],
  );
}

function Entry({ app, work }: { app: Controller; work: Work }): JSX.Element {
  const name = nameOf(work);
  const cells = `${countText(work.population)} cell${work.population === "1" ? "" : "s"}`;
  const date = new Date(work.savedAt).toLocaleString(undefined, {
    dateStyle: "medium",
    timeStyle: "short",
  });
  return (
    <li class="work">
      <button type="button" aria-label={`${name}, ${cells}`} onClick={() => void app.restore(work)}>
        <span class="thumbnail">
          {work.thumbnail && <img src={imageOf(work.thumbnail)} alt="" />}
        </span>
      </button>
      <input
        type="text"
        aria-label={`Name of ${name}`}
        defaultValue={name}
        maxLength={200}
        onChange={(event) => void app.gallery.rename(work.id, event.currentTarget.value.trim())}
      />
      <p class="note">
        {cells} at generation {countText(work.generation)} · {date}
      </p>
      <div>
        <Button onClick={() => void app.restore(work)}>Open</Button>
        {otherStates(work).map(([label, generation]) => (
          <Button key={label} onClick={() => void app.restore(work, generation)}>
            {label}
          </Button>
        ))}
        <IconButton
          icon="clear"
          label={`Forget ${name}`}
          word="Forget"
          onClick={() => confirm(`Forget ${name} for good?`) && void app.gallery.forget(work.id)}
        />
      </div>
    </li>
  );
}

export function Kept({ app, state: { works } }: Props): JSX.Element {
  useEffect(() => void app.gallery.list(), [app]);
  const list = useMemo(
    () => works.map((work) => <Entry key={work.id} app={app} work={work} />),
    [app, works],
  );
  return (
    <section>
      <p class="note">
        This browser keeps your work as you go. What you have drawn on or named stays until you
        forget it. Of the rest, the last ten stay.
      </p>
      <ul class="works">{list}</ul>
    </section>
  );
}

import type { JSX } from "preact";
import type { Controller } from "../app/controller";
import type { Start } from "../protocol";
import { IconButton } from "./buttons";
import { Button } from "./fields";
import type { Props } from "./props";

interface Step {
  start: Start;
  task: string;
  /** What to say once that many generations have passed. */
  after: number;
  moral: string;
}

function onSmallGrid(cells: string): Start {
  return { file: new TextEncoder().encode(`x = 0, y = 0\n${cells}`), size: "13x13" };
}

const steps: Step[] = [
  {
    start: onSmallGrid("o!"),
    task: "Each square has eight neighbours. This cell is alive, and all alone. Press Step.",
    after: 1,
    moral: "It died, as a cell does with fewer than two live neighbours, or more than three.",
  },
  {
    start: onSmallGrid("2o$o!"),
    task: "Each of these has two neighbours, and the empty corner has three. Press Step.",
    after: 1,
    moral: "With two or three a cell lives on, and with exactly three one is born. That is all.",
  },
  {
    start: onSmallGrid("3o!"),
    task: "What will three in a row do? Make a guess, and press Play.",
    after: 4,
    moral: "The ends die as two more are born, for ever. Now tap to add a cell, and watch.",
  },
  {
    start: onSmallGrid("bo$2bo$3o!"),
    task: "Richard Guy noticed these five cells in 1969. Press Play.",
    after: 8,
    moral: "The glider rebuilds itself one square further on, every four generations.",
  },
  {
    start: { pattern: "gosper-gun" },
    task: "Can a pattern grow for ever? Bill Gosper won $50 with this one. Press Play.",
    after: 60,
    moral: "The gun fires a glider every 30 generations. Draw in their way, or try the Library.",
  },
];

export async function showLesson(app: Controller, index: number): Promise<void> {
  const step = steps[index];
  const before = app.state.world?.startNumber;
  if (step) app.pace({ playing: false });
  if (!step || !(await app.open(step.start))) {
    app.store.update({ lesson: undefined });
    return;
  }
  app.autosave.untouch();
  app.editor.choose("draw");
  await app.store.until(({ world }) => world?.startNumber !== before);
  const startNumber = app.state.world?.startNumber;
  app.store.update({ lesson: { index, startNumber }, panel: undefined });
}

export function Lesson({ app, state }: Props): JSX.Element | null {
  const { lesson } = state;
  if (!lesson || (lesson !== "offered" && lesson.startNumber !== state.world?.startNumber))
    return null;
  const index = lesson === "offered" ? -1 : lesson.index;
  const step = steps[index];
  const onward = index === steps.length - 1 ? "Done" : "Next";
  return (
    <div class={step ? "notice lesson" : "notice"}>
      {step ? (
        <p aria-live="polite">
          <strong>
            {index + 1} of {steps.length}.
          </strong>{" "}
          {Number(state.counts.generation) < step.after ? step.task : step.moral}
        </p>
      ) : (
        <p>New to Life? Learn it in five short steps.</p>
      )}
      <Button onClick={() => void showLesson(app, index + 1)}>{step ? onward : "Show me"}</Button>
      <IconButton
        icon="close"
        label="Leave the lesson"
        word=""
        onClick={() => app.store.update({ lesson: undefined })}
      />
    </div>
  );
}

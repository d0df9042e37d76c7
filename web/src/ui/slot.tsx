import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { IconButton } from "./buttons";
import { Fate } from "./fate";
import type { Props } from "./props";
import { Timeline } from "./timeline";

function Turns({ app }: Props): JSX.Element {
  return (
    <>
      <IconButton icon="rotate" label="Rotate" onClick={() => app.editor.turn("right")} />
      <IconButton
        icon="flipX"
        label="Flip across"
        word="Across"
        onClick={() => app.editor.turn("flipX")}
      />
      <IconButton
        icon="flipY"
        label="Flip down"
        word="Down"
        onClick={() => app.editor.turn("flipY")}
      />
    </>
  );
}

/** What can be done with the selection, or with what is held. */
function Context(props: Props): JSX.Element {
  const { app, state } = props;
  const { editor } = app;
  if (state.held && state.held.use !== "dragged") {
    return (
      <div class="group">
        <span class="hint">Tap to place</span>
        <Turns {...props} />
        <IconButton icon="close" label="Stop placing" word="Stop" onClick={() => editor.letGo()} />
      </div>
    );
  }
  const paste = (
    <IconButton icon="paste" label="Paste" onClick={() => void editor.pasteFromClipboard()} />
  );
  if (state.selection) {
    return (
      <div class="group">
        <IconButton icon="cut" label="Cut" onClick={() => void editor.copy(true)} />
        <IconButton icon="copy" label="Copy" onClick={() => void editor.copy(false)} />
        {paste}
        <Turns {...props} />
        <IconButton icon="dice" label="Fill at random" word="Fill" onClick={() => editor.fill()} />
        <IconButton icon="clear" label="Delete" onClick={() => editor.erase()} />
      </div>
    );
  }
  return (
    <div class="group">
      <span class="hint">Drag to select</span>
      <IconButton icon="all" label="Select all" onClick={() => editor.selectAll()} />
      {paste}
    </div>
  );
}

function GoTo({ app }: Props): JSX.Element {
  const field = useRef<HTMLInputElement>(null);
  useEffect(() => field.current?.focus(), []);
  const close = (): void => app.store.update({ asksGeneration: false });
  const go = async (event: Event): Promise<void> => {
    event.preventDefault();
    if (await app.travel({ type: "goTo", generation: field.current?.value ?? "" })) close();
  };
  return (
    <form class="group" onSubmit={go}>
      <input
        ref={field}
        type="text"
        aria-label="Go to"
        placeholder="5206, 1e12 or 2^64"
        autocapitalize="off"
      />
      <button type="submit" class="primary">
        Go
      </button>
      <IconButton icon="close" label="Stay here" word="" onClick={close} />
    </form>
  );
}

function contentsOf(props: Props): JSX.Element {
  const { asksGeneration, lens, held, selection, tool, world } = props.state;
  if (asksGeneration) return <GoTo {...props} />;
  if (lens && (selection || tool === "select" || held)) return <Context {...props} />;
  if (lens && world && tool === "inspect") return <Fate {...props} world={world} />;
  return <Timeline {...props} />;
}

/** The row under the picture. Its height does not depend on what it holds, so the cells stay put. */
export function Slot(props: Props): JSX.Element {
  return (
    <section class={props.state.preferences.plot ? "slot tall" : "slot"} aria-label="Current task">
      {contentsOf(props)}
    </section>
  );
}

import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { IconButton } from "./buttons";
import { placeText, sentence } from "./format";
import type { WorldProps } from "./props";

function Turns({ app }: WorldProps): JSX.Element {
  return (
    <>
      <IconButton icon="rotate" label="Rotate" onClick={() => app.editor.turn("right")} />
      <IconButton icon="flipX" label="Flip across" onClick={() => app.editor.turn("flipX")} />
      <IconButton icon="flipY" label="Flip down" onClick={() => app.editor.turn("flipY")} />
    </>
  );
}

/** What can be done with the selection, or with what is held. */
function Context(props: WorldProps): JSX.Element | null {
  const { app, state } = props;
  const { editor } = app;
  if (state.held && state.held.use !== "dragged") {
    return (
      <div class="group">
        <span class="hint">Tap to place</span>
        <Turns {...props} />
        <IconButton icon="close" label="Stop placing" onClick={() => editor.letGo()} />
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
        <IconButton icon="dice" label="Fill at random" onClick={() => editor.fill()} />
        <IconButton icon="clear" label="Delete" onClick={() => editor.erase()} />
      </div>
    );
  }
  return state.tool === "select" ? (
    <div class="group">
      <span class="hint">Drag to select</span>
      <IconButton icon="all" label="Select all" onClick={() => editor.selectAll()} />
      {paste}
    </div>
  ) : null;
}

function GoTo({ app, onDone }: WorldProps & { onDone(): void }): JSX.Element {
  const field = useRef<HTMLInputElement>(null);
  useEffect(() => field.current?.focus(), []);
  const go = (event: Event): void => {
    event.preventDefault();
    app.travel({ type: "goTo", generation: field.current?.value.replace(/[\s,]/g, "") ?? "" });
    onDone();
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
    </form>
  );
}

function StatePicker({ app, state, world }: WorldProps): JSX.Element {
  const chosen = Math.min(state.drawState, world.states - 1);
  const colour = [...(state.palettes?.rows.subarray(1024 + 4 * chosen, 1027 + 4 * chosen) ?? [])];
  return (
    <select
      aria-label="State to draw"
      class="states"
      style={{ borderColor: `rgb(${colour.join(" ")})` }}
      value={chosen}
      onChange={(event) =>
        app.store.update({ drawState: Number(event.currentTarget.value), tool: "draw" })
      }
    >
      {Array.from({ length: world.states - 1 }, (_, index) => index + 1).map((number) => (
        <option key={number}>{number}</option>
      ))}
    </select>
  );
}

function Layers({ app, state }: WorldProps): JSX.Element {
  const { layer = 0n } = state;
  return (
    <div class="group">
      <IconButton
        icon="less"
        label="Previous layer"
        onClick={() => app.viewfinder.showLayer(layer - 1n)}
      />
      <output class="hint" aria-label="Layer">
        z = {placeText(layer)}
      </output>
      <IconButton
        icon="more"
        label="Next layer"
        onClick={() => app.viewfinder.showLayer(layer + 1n)}
      />
      <IconButton
        icon="close"
        label="Leave the slice"
        onClick={() => void app.viewfinder.toggleSlice()}
      />
    </div>
  );
}

/** The tools beyond the first screen's, which float above the dock. */
export function Toolbox(props: WorldProps): JSX.Element {
  const { app, state, world } = props;
  const { editor, viewfinder, store } = app;
  const { preferences } = state;
  const [asksGeneration, setAsksGeneration] = useState(false);
  return (
    <div class="toolbox">
      {state.lens && <Context {...props} />}
      {world.dimensions === 3 && state.layer !== undefined && <Layers {...props} />}
      {preferences.tools && asksGeneration && (
        <GoTo {...props} onDone={() => setAsksGeneration(false)} />
      )}
      {preferences.tools && (
        <div class="row">
          <div class="group">
            {state.lens ? (
              (["move", "select", "inspect"] as const).map((tool) => (
                <IconButton
                  key={tool}
                  icon={tool}
                  label={sentence(tool)}
                  aria-pressed={state.tool === tool}
                  onClick={() => editor.choose(tool)}
                />
              ))
            ) : (
              <>
                <IconButton
                  icon="cubes"
                  label="Cubes"
                  aria-pressed={preferences.cubes}
                  onClick={() => store.prefer({ cubes: !preferences.cubes })}
                />
                <IconButton
                  icon="slice"
                  label="Slice"
                  onClick={() => void viewfinder.toggleSlice()}
                />
              </>
            )}
            {state.lens && world.states > 2 && <StatePicker {...props} />}
            <IconButton icon="zoomOut" label="Zoom out" onClick={() => viewfinder.zoom(0.5)} />
            <IconButton icon="zoomIn" label="Zoom in" onClick={() => viewfinder.zoom(2)} />
            <IconButton icon="fit" label="Fit" onClick={() => viewfinder.fit()} />
            <IconButton
              icon="follow"
              label="Follow"
              aria-pressed={state.follows}
              onClick={() => store.update({ follows: !state.follows })}
            />
          </div>
          <div class="group">
            <IconButton
              icon="rewind"
              label="Rewind"
              disabled={!world.canGoBack}
              onClick={() => app.travel({ type: "rewind" })}
            />
            <IconButton
              icon="back"
              label="Step back"
              disabled={!world.canGoBack}
              onClick={() => app.travel({ type: "step", by: -1n })}
            />
            <IconButton
              icon="goTo"
              label="Go to a generation"
              aria-expanded={asksGeneration}
              onClick={() => setAsksGeneration(!asksGeneration)}
            />
            <IconButton
              icon="plot"
              label="Plot"
              aria-pressed={preferences.plot}
              onClick={() => store.prefer({ plot: !preferences.plot })}
            />
            <IconButton
              icon="redo"
              label="Redo"
              disabled={!world.canRedo}
              onClick={() => app.travel({ type: "redo" })}
            />
          </div>
        </div>
      )}
    </div>
  );
}

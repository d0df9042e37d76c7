import type { JSX } from "preact";
import { IconButton } from "./buttons";
import { placeText, sentence } from "./format";
import type { WorldProps } from "./props";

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
    <div class="group layers">
      <IconButton
        icon="less"
        label="Previous layer"
        word="Previous"
        onClick={() => app.viewfinder.showLayer(layer - 1n)}
      />
      <output class="hint" aria-label="Layer">
        z = {placeText(layer)}
      </output>
      <IconButton
        icon="more"
        label="Next layer"
        word="Next"
        onClick={() => app.viewfinder.showLayer(layer + 1n)}
      />
      <IconButton
        icon="close"
        label="Leave the slice"
        word="Leave"
        onClick={() => void app.viewfinder.toggleSlice()}
      />
    </div>
  );
}

/** The tools beyond the first screen's, which lie under the picture, or beside it in a low window. */
export function Toolbox(props: WorldProps): JSX.Element {
  const { app, state, world } = props;
  const { editor, viewfinder, store } = app;
  const { preferences, asksGeneration } = state;
  return (
    <section class="toolbox" aria-label="Tools">
      {world.dimensions === 3 && state.layer !== undefined && <Layers {...props} />}
      {preferences.tools && (
        <>
          <div class="group">
            {world.dimensions === 2 || state.layer !== undefined ? (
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
              onClick={() => void app.travel({ type: "rewind" })}
            />
            <IconButton
              icon="back"
              label="Step back"
              word="Back"
              disabled={!world.canGoBack}
              onClick={() => void app.travel({ type: "step", by: -1n })}
            />
            <IconButton
              icon="goTo"
              label="Go to a generation"
              word="Go to"
              aria-expanded={asksGeneration}
              onClick={() => store.update({ asksGeneration: !asksGeneration })}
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
              onClick={() => void app.travel({ type: "redo" })}
            />
            {world.states > 2 && <StatePicker {...props} />}
          </div>
        </>
      )}
    </section>
  );
}

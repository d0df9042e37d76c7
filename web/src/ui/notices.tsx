import type { JSX } from "preact";
import { toggleRecording } from "../keep/exports";
import { IconButton } from "./buttons";
import { Button } from "./fields";
import { countText, sentence } from "./format";
import type { Props } from "./props";

/** For what no one control is to blame for. */
function Trouble({ app, state }: Props): JSX.Element | null {
  const { problem, failure, world } = state;
  const lacksGl = world?.dimensions === 3 && state.layer === undefined && !app.viewfinder.stage.gl;
  const lasting = failure ?? (lacksGl ? "3D needs WebGL2, which this browser does not offer." : "");
  const passing = problem?.subject === "other" ? problem.message : "";
  if (!lasting && !passing) return null;
  return (
    <div class="notice trouble" role="alert">
      <p>{lasting || (/^\S+\.\w+[,:]/.test(passing) ? passing : sentence(passing))}</p>
      {!lasting && (
        <IconButton
          icon="close"
          label="Dismiss"
          onClick={() => app.store.update({ problem: undefined })}
        />
      )}
    </div>
  );
}

export function Notices({ app, state }: Props): JSX.Element {
  const { offer } = state;
  return (
    <div class="notices">
      <Trouble app={app} state={state} />
      {state.isCutOff && (
        <div class="notice trouble" role="alert">
          <p>
            The petri process has gone, or cannot be reached. This page will carry on if it answers
            again. Otherwise start it anew, and restore your work as it was last kept.
          </p>
        </div>
      )}
      {state.stuck && !state.isCutOff && (
        <div class="notice trouble" role="alert">
          <p>The engine is not answering. It may just be busy.</p>
          <Button onClick={() => app.died("it did not answer")}>Restart it</Button>
        </div>
      )}
      {offer && state.world && !state.panel && (
        <div class="notice">
          <p>
            Carry on with {offer.title}, at generation {countText(offer.generation)}?
          </p>
          <Button onClick={() => void app.restore(offer)}>Restore</Button>
          <IconButton icon="close" label="Not now" onClick={() => app.autosave.decline()} />
        </div>
      )}
      {state.recording && (
        <div class="notice">
          <Button onClick={() => toggleRecording(app)}>
            <span class="recording">Stop recording</span>
          </Button>
        </div>
      )}
      <div aria-live="polite">
        {state.news && (
          <div class="notice">
            <p>{state.news}</p>
          </div>
        )}
      </div>
    </div>
  );
}

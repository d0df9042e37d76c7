import type { JSX } from "preact";
import { nameOf } from "../keep/gallery";
import { stopRecording } from "../keep/video";
import { IconButton } from "./buttons";
import { Button } from "./fields";
import { countText, sentence } from "./format";
import { Lesson } from "./lesson";
import type { Props } from "./props";
import { Readouts } from "./readouts";

/** The line above the picture. What passes is shown over it, so that the cells need not move. */
export function Status({ app, state }: Props): JSX.Element {
  const { problem, news, world } = state;
  const passing = problem?.subject === "other" ? problem.message : "";
  const startsWithFileName = /^\S+\.\w+[,:]/.test(passing);
  return (
    <section class="status" aria-label="Status">
      {world && <Readouts app={app} state={state} world={world} />}
      <div class="notices">
        {passing && (
          <div class="notice trouble" role="alert">
            <p>{startsWithFileName ? passing : sentence(passing)}</p>
            <IconButton
              icon="close"
              label="Dismiss"
              word=""
              onClick={() => app.store.update({ problem: undefined })}
            />
          </div>
        )}
        <div aria-live="polite">
          {news && (
            <div class="notice">
              <p>{news}</p>
            </div>
          )}
        </div>
      </div>
    </section>
  );
}

function lastingTrouble({ app, state }: Props): string | undefined {
  if (state.isCutOff) {
    return `The petri process has gone, or cannot be reached. This page will carry on if it answers
      again. Otherwise start it anew, and restore your work as it was last kept.`;
  }
  const isSolid = state.world?.dimensions === 3 && state.layer === undefined;
  const lacksGl = isSolid && !app.viewfinder.stage.gl;
  return state.failure ?? (lacksGl ? "3D needs WebGL2, which this browser does not offer." : "");
}

/** What stays until it is answered, and so has room of its own under the picture. */
export function Prompts({ app, state }: Props): JSX.Element {
  const { offer } = state;
  const trouble = lastingTrouble({ app, state });
  return (
    <section class="prompts" aria-label="Prompts">
      {trouble && (
        <div class="notice trouble" role="alert">
          <p>{trouble}</p>
        </div>
      )}
      {state.stuck && !state.isCutOff && (
        <div class="notice trouble" role="alert">
          <p>The engine is not answering. It may just be busy.</p>
          <Button onClick={() => app.died("it did not answer")}>Restart it</Button>
        </div>
      )}
      {offer && !state.panel && (
        <div class="notice">
          <p>
            Carry on with {nameOf(offer)}, at generation {countText(offer.generation)}?
          </p>
          <Button onClick={() => void app.restore(offer)}>Restore</Button>
          <IconButton icon="close" label="Not now" word="" onClick={() => app.gallery.decline()} />
        </div>
      )}
      {!state.panel && <Lesson app={app} state={state} />}
      {state.recording && (
        <div class="notice">
          <Button onClick={() => stopRecording(app)}>
            <span class="recording">Stop recording</span>
          </Button>
        </div>
      )}
    </section>
  );
}

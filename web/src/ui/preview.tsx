import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Controller } from "../app/controller";
import { shotOf } from "../keep/exports";
import { describeView } from "../keep/link";
import { sentence } from "./format";
import { imageOf } from "./thumbnail";

const minInterval = 400;
/** The engine spends at most one part in this many on previews. */
const restPerPreview = 10;

/** It changes whenever the preview would. */
function fingerprint({ state, viewfinder }: Controller): string {
  const { counts, world, preferences } = state;
  const view = String(describeView(state, viewfinder));
  return JSON.stringify([view, viewfinder.viewport, counts, world?.edition, preferences]);
}

/** The first frame of the GIF that would be saved. */
export function Preview({
  app,
  isEverything,
}: {
  app: Controller;
  isEverything: boolean;
}): JSX.Element {
  const [shown, setShown] = useState<{ source?: string; problem?: string }>({});
  useEffect(() => {
    let isWanted = true;
    const keepUp = async (): Promise<void> => {
      for (let last = ""; isWanted; ) {
        const began = performance.now();
        if (last !== fingerprint(app)) {
          last = fingerprint(app);
          const { value: shot, problem } = await shotOf(app, "gif", isEverything);
          const answer = shot ? await app.engine.ask("preview", { shot }) : { problem };
          const source = answer.value && imageOf(answer.value.rgba, answer.value.width);
          if (isWanted) setShown({ source, problem: answer.problem?.message });
        }
        const rest = Math.max(restPerPreview * (performance.now() - began), minInterval);
        await new Promise((resolve) => setTimeout(resolve, rest));
      }
    };
    void keepUp();
    return (): void => {
      isWanted = false;
    };
  }, [app, isEverything]);
  return (
    <div class="thumbnail preview">
      {shown.source && <img src={shown.source} alt="Preview" />}
      {shown.problem && <p class="problem">{sentence(shown.problem)}</p>}
    </div>
  );
}

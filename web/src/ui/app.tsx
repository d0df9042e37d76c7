import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Dock, type Props, TopBar } from "./bars";
import { IconButton } from "./buttons";
import type { Controller } from "./controller";
import { sentence } from "./format";
import { Help } from "./help";
import { Settings } from "./settings";

function Sheet({ controller, state }: Props): JSX.Element | null {
  const { panel, world } = state;
  if (!panel) return null;
  return (
    <aside aria-labelledby="sheet-title">
      <div class="title">
        <h2 id="sheet-title">{panel === "help" ? "How Life works" : "Settings"}</h2>
        <IconButton
          icon="close"
          label="Close"
          onClick={() => controller.update({ panel: undefined })}
        />
      </div>
      <div class="contents">
        {panel === "help" && <Help />}
        {panel === "settings" && world && (
          <Settings controller={controller} state={state} world={world} />
        )}
      </div>
    </aside>
  );
}

/** For what no one control is to blame for. */
function Notice({ controller, state }: Props): JSX.Element | null {
  const { problem, failure, world } = state;
  const lacksGl = world?.dimensions === 3 && !controller.stage.hasWebGl;
  const lasting = failure ?? (lacksGl ? "3D needs WebGL2, which this browser does not offer." : "");
  const passing =
    problem?.subject === "pattern" || problem?.subject === "other" ? problem.message : "";
  if (!lasting && !passing) return null;
  return (
    <div class="notice" role="alert">
      <p>{lasting || passing}</p>
      {!lasting && (
        <IconButton
          icon="close"
          label="Dismiss"
          onClick={() => controller.update({ problem: undefined })}
        />
      )}
    </div>
  );
}

function Caption({ state: { world } }: Props): JSX.Element | null {
  if (!world?.title && !world?.warnings.length) return null;
  return (
    <div class="caption" role="status">
      {world.title}
      {world.warnings.map((warning) => (
        <p key={warning} class="problem">
          {sentence(warning)}
        </p>
      ))}
    </div>
  );
}

function obeyKey(controller: Controller, event: KeyboardEvent): void {
  if (event.key === "Escape") controller.update({ panel: undefined });
  const busy = event.target instanceof Element && event.target.closest("input[type=text], select");
  if (busy || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key === "n") controller.step();
  if (event.key === " " && !(event.target instanceof HTMLButtonElement)) {
    controller.pace({ playing: !controller.state.playing });
  }
}

export function App({ controller }: { controller: Controller }): JSX.Element {
  const [state, setState] = useState(controller.state);
  const free = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    controller.onChange = setState;
    addEventListener("keydown", (event) => obeyKey(controller, event));
    const measure = (): void => {
      const { top = 0, bottom = 0 } = free.current?.getBoundingClientRect() ?? {};
      const [width, height, pixelRatio] = [innerWidth, innerHeight, devicePixelRatio];
      controller.resize({ width, height, top, bottom: height - bottom, pixelRatio });
    };
    measure();
    if (free.current) new ResizeObserver(measure).observe(free.current);
  }, [controller]);
  const props = { controller, state };
  return (
    <>
      <TopBar {...props} />
      <main ref={free} aria-busy={!state.world && !state.failure}>
        <Notice {...props} />
        <Caption {...props} />
        <Sheet {...props} />
      </main>
      <Dock {...props} />
    </>
  );
}

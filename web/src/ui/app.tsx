import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Controller } from "../app/controller";
import { Dock, TopBar } from "./bars";
import { Prompts, Status } from "./notices";
import { Overlay } from "./overlay";
import { Sheet } from "./sheet";
import { Slot } from "./slot";
import { Toolbox } from "./toolbox";

/** The picture fills the window. `main` is the part of it that the controls leave free. */
export function App({ app }: { app: Controller }): JSX.Element {
  const [state, setState] = useState(app.state);
  const free = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    app.store.watch(() => setState(app.state));
    const measure = (): void => {
      const { top = 0, right = 0, bottom = 0 } = free.current?.getBoundingClientRect() ?? {};
      const [width, height, pixelRatio] = [innerWidth, innerHeight, devicePixelRatio];
      const covered = { top, right: width - right, bottom: height - bottom };
      app.viewfinder.resize({ width, height, pixelRatio, ...covered });
    };
    measure();
    if (free.current) new ResizeObserver(measure).observe(free.current);
  }, [app]);
  const { world, panel, preferences } = state;
  const cursor = app.editor.pans && !(state.building && !state.lens) ? "grab" : "crosshair";
  useLayoutEffect(() => {
    Object.assign(document.documentElement.dataset, { theme: preferences.theme, cursor });
  }, [preferences.theme, cursor]);
  const props = { app, state };
  return (
    <>
      <Overlay {...props} />
      <TopBar {...props} />
      <Status {...props} />
      <main ref={free} aria-busy={!world && !state.failure} />
      <Prompts {...props} />
      {world && panel && <Sheet {...props} world={world} panel={panel} />}
      {world && <Toolbox {...props} world={world} />}
      <Slot {...props} />
      <Dock {...props} />
    </>
  );
}

import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Controller } from "../app/controller";
import { Dock, TopBar } from "./bars";
import { Notices } from "./notices";
import { Overlay } from "./overlay";
import { Readouts } from "./readouts";
import { Sheet } from "./sheet";
import { Toolbox } from "./toolbox";

export function App({ app }: { app: Controller }): JSX.Element {
  const [state, setState] = useState(app.state);
  const free = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    app.store.watch(() => setState(app.state));
    const measure = (): void => {
      const { top = 0, bottom = 0 } = free.current?.getBoundingClientRect() ?? {};
      const [width, height, pixelRatio] = [innerWidth, innerHeight, devicePixelRatio];
      app.viewfinder.resize({ width, height, top, bottom: height - bottom, pixelRatio });
    };
    measure();
    if (free.current) new ResizeObserver(measure).observe(free.current);
  }, [app]);
  const { world, panel, preferences } = state;
  const cursor = app.editor.pans ? "grab" : "crosshair";
  useLayoutEffect(() => {
    Object.assign(document.documentElement.dataset, { theme: preferences.theme, cursor });
  }, [preferences.theme, cursor]);
  const props = { app, state };
  return (
    <>
      <Overlay {...props} />
      <TopBar {...props} />
      <main ref={free} aria-busy={!world && !state.failure}>
        {world && <Readouts {...props} world={world} />}
        {world && panel && <Sheet {...props} world={world} panel={panel} />}
        {world && <Toolbox {...props} world={world} />}
        <Notices {...props} />
      </main>
      <Dock {...props} />
    </>
  );
}

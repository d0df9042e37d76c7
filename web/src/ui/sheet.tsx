import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { panels as names, type Panel } from "../app/state";
import { IconButton } from "./buttons";
import { sentence } from "./format";
import { FindPanel } from "./panels/find";
import { Help } from "./panels/help";
import { Kept } from "./panels/kept";
import { Library } from "./panels/library";
import { Settings } from "./panels/settings";
import { Share } from "./panels/share";
import { ViewPanel } from "./panels/view";
import type { WorldProps } from "./props";

const panels: Record<Panel, (props: WorldProps) => JSX.Element> = {
  library: Library,
  find: FindPanel,
  settings: Settings,
  view: ViewPanel,
  share: Share,
  kept: Kept,
  help: Help,
};

export function Sheet(props: WorldProps & { panel: Panel }): JSX.Element {
  const { app, panel } = props;
  const Contents = panels[panel];
  const tabs = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const opener = document.activeElement;
    return (): void => (opener instanceof HTMLElement ? opener.focus() : undefined);
  }, []);
  useEffect(
    () => tabs.current?.querySelector<HTMLElement>("[aria-selected=true]")?.focus(),
    [panel],
  );
  const moveAlong = ({ key }: KeyboardEvent): void => {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (by) app.store.update({ panel: names.at((names.indexOf(panel) + by) % names.length) });
  };
  return (
    <div class="sheet" role="dialog" aria-labelledby={`tab-${panel}`}>
      <div class="title">
        <div role="tablist" ref={tabs} onKeyDown={moveAlong}>
          {names.map((name) => (
            <button
              type="button"
              role="tab"
              id={`tab-${name}`}
              key={name}
              aria-selected={name === panel}
              tabindex={name === panel ? 0 : -1}
              onClick={() => app.store.update({ panel: name })}
            >
              {sentence(name)}
            </button>
          ))}
        </div>
        <IconButton
          icon="close"
          label="Close"
          word=""
          onClick={() => app.store.update({ panel: undefined })}
        />
      </div>

      <div class="contents" role="tabpanel" tabindex={0} key={panel}>
        <Contents {...props} />
      </div>
    </div>
  );
}

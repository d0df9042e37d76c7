import { clamp } from "../camera";
import { savePattern } from "../keep/exports";
import { pickFile } from "../keep/files";
import type { Controller } from "./controller";
import { panels, speeds, type Tool } from "./state";

export interface Shortcut {
  /** As `KeyboardEvent.key` has them, with `Ctrl+` for Control or Command. */
  keys: string[];
  does: string;
  /** Given the index of the key. With none, the browser does it. */
  act?(app: Controller, index: number, event: KeyboardEvent): void;
}

const arrows = ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown"];
const tools: Tool[] = ["draw", "erase", "move", "select", "inspect"];

function pan({ viewfinder, editor }: Controller, index: number, { shiftKey }: KeyboardEvent): void {
  const { lens } = viewfinder;
  const cell = lens?.camera.scale ?? 0;
  const far = cell > 0 ? cell * Math.max(Math.round(60 / cell), 1) : 20;
  const pixels = (shiftKey && lens ? Math.max(cell, 1) : far) * (index % 2 === 0 ? 1 : -1);
  if (index < 2) viewfinder.drag(pixels, 0);
  else viewfinder.drag(-pixels * (lens?.shear ?? 0), pixels * (lens?.rise ?? 1));
  if (lens) editor.point(lens.centre);
}

export const shortcuts: Shortcut[] = [
  { keys: [" "], does: "Play or pause", act: (app) => app.togglePlay() },
  {
    keys: ["n", "b"],
    does: "Step on, step back",
    act: (app, back) => void app.travel({ type: "step", by: back ? -1n : 1n }),
  },
  {
    keys: ["N"],
    does: "Take one step of the chosen size",
    act: (app) => void app.travel({ type: "step", by: BigInt(speeds[app.state.speed]?.step ?? 1) }),
  },
  { keys: ["r"], does: "Rewind to the start", act: (app) => void app.travel({ type: "rewind" }) },
  {
    keys: ["-", "+", "="],
    does: "Slower, faster",
    act: (app, faster) =>
      app.pace({ speed: clamp(app.state.speed + (faster ? 1 : -1), 0, speeds.length - 1) }),
  },
  { keys: arrows, does: "Pan, or turn in 3D. With Shift, by one cell", act: pan },
  {
    keys: ["[", "]"],
    does: "Zoom out, zoom in",
    act: (app, closer) => app.viewfinder.zoom(closer ? 2 : 0.5),
  },
  { keys: ["f"], does: "Fit", act: (app) => app.viewfinder.fit() },
  { keys: ["t"], does: "Follow", act: (app) => app.store.update({ follows: !app.state.follows }) },
  {
    keys: ["l"],
    does: "Grid lines",
    act: (app) => app.store.prefer({ lines: !app.state.preferences.lines }),
  },
  {
    keys: ["PageDown", "PageUp"],
    does: "Previous and next layer of a slice",
    act: ({ state, viewfinder }, next) => {
      if (state.layer !== undefined) viewfinder.showLayer(state.layer + (next ? 1n : -1n));
    },
  },
  {
    keys: ["d", "e", "m", "s", "i"],
    does: "Draw, erase, move, select, inspect",
    act: (app, index) => app.editor.choose(tools[index] ?? "draw"),
  },
  {
    keys: ["Enter"],
    does: "Use the tool at the cross, once Tab has reached the cells. Elsewhere, play or pause",
    act: (app) =>
      document.querySelector("#cells:focus-visible") ? app.editor.actAtCentre() : app.togglePlay(),
  },
  {
    keys: ["Ctrl+z", "Ctrl+Z", "Ctrl+y"],
    does: "Undo, redo",
    act: (app, index) => void app.travel({ type: index ? "redo" : "undo" }),
  },
  { keys: ["a", "Ctrl+a"], does: "Select all", act: (app) => app.editor.selectAll() },
  {
    keys: ["Ctrl+x", "Ctrl+c"],
    does: "Cut, copy",
    act: (app, index) => void app.editor.copy(index === 0),
  },
  { keys: ["Ctrl+v"], does: "Open what is pasted, or place it if you are selecting" },
  { keys: ["v"], does: "Place what is pasted", act: (app) => void app.editor.pasteFromClipboard() },
  { keys: ["Delete", "Backspace"], does: "Clear the selection", act: (app) => app.editor.erase() },
  { keys: ["5"], does: "Fill the selection at random", act: (app) => app.editor.fill() },
  {
    keys: ["<", ">"],
    does: "Rotate left, right",
    act: (app, right) => app.editor.turn(right ? "right" : "left"),
  },
  {
    keys: ["x", "y"],
    does: "Flip across, flip down",
    act: (app, down) => app.editor.turn(down ? "flipY" : "flipX"),
  },
  {
    keys: ["Ctrl+o", "Ctrl+s"],
    does: "Open, save",
    act: (app, saves) =>
      saves ? void savePattern(app) : pickFile((...file) => void app.openFile(...file)),
  },
  {
    keys: ["p", "g", ",", "w", "k", "o", "?"],
    does: "Library, find, settings, view, share, kept work, help",
    act: ({ store }, index) =>
      store.update({ panel: store.state.panel === panels[index] ? undefined : panels[index] }),
  },
  {
    keys: ["Escape"],
    does: "Close the panel, or let go",
    act: (app) => (app.state.panel ? app.store.update({ panel: undefined }) : app.editor.letGo()),
  },
];

/** Whether what has the focus, or the browser, has its own use for a key. */
function isTaken(name: string, { target }: KeyboardEvent, isTabbing: boolean): boolean {
  const isIn = (selector: string): boolean =>
    target instanceof Element && !!target.closest(selector);
  if (name === "Escape") return false;
  if (isIn("input[type=text], input[type=search], input[type=number], select, textarea"))
    return true;
  // A button that was clicked keeps the focus, though the user never gave it that.
  if (name === " " && !isTabbing) return false;
  if (name === " " || name === "Enter") return isIn("button, a, summary, input:not([type=range])");
  if (/^(Arrow|Page)/.test(name)) return isIn("input, .sheet");
  return /^Ctrl\+[xc]$/.test(name) && !!getSelection()?.toString();
}

type Keystroke = Pick<
  KeyboardEvent,
  "key" | "code" | "altKey" | "ctrlKey" | "metaKey" | "shiftKey"
>;

/** As `Shortcut.keys` has it. Nothing for an Alt shortcut, since those are the browser's. */
export function nameOf(stroke: Keystroke): string | undefined {
  const { key, code, altKey, ctrlKey, metaKey, shiftKey } = stroke;
  if (altKey) {
    // On many keyboards `[` is typed with Option or AltGr. That changes `key` to a sign, while
    // `code` still names the letter or digit that was pressed.
    const typesSign = /^(Key|Digit)/.test(code) && /^[\p{P}\p{S}]$/u.test(key);
    return typesSign && !metaKey ? key : undefined;
  }
  if (!ctrlKey && !metaKey) return key;
  // Caps Lock changes `key` too, so only Shift counts.
  const letter = shiftKey ? key.toUpperCase() : key.toLowerCase();
  return `Ctrl+${key.length === 1 ? letter : key}`;
}

export function watchKeys(app: Controller): void {
  let isTabbing = false;
  addEventListener("pointerdown", () => {
    isTabbing = false;
  });
  addEventListener("keyup", (event) => {
    // Firefox presses a button as Space comes up.
    if (event.key === " " && !isTaken(" ", event, isTabbing)) event.preventDefault();
  });
  addEventListener("keydown", (event) => {
    isTabbing ||= event.key === "Tab";
    const name = nameOf(event) ?? "";
    const shortcut = shortcuts.find(({ keys }) => keys.includes(name));
    if (!shortcut?.act || isTaken(name, event, isTabbing)) return;
    event.preventDefault();
    shortcut.act(app, shortcut.keys.indexOf(name), event);
  });
}

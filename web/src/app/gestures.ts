import type { Spot } from "../camera";
import { blobOf } from "../keep/files";
import { isAddress } from "../keep/link";
import type { Controller } from "./controller";

/** The right mouse button, and the back end of a pen. */
const erasingButtons = 2 | 32;
const middleButton = 4;
/** A press does nothing until it has gone this far, since it may be a tap or start a pinch. */
const slop = 6;

/** A stroke that is younger or shorter than this when a second finger lands was part of a pinch. */
const pinchLead = { milliseconds: 800, pixels: 60 };

function distance(a: Spot, b: Spot): number {
  return Math.hypot(a[0] - b[0], a[1] - b[1]);
}

function spotOf({ clientX, clientY }: MouseEvent): Spot {
  return [clientX, clientY];
}

/** One pointer uses the tool or moves the view, and two move and zoom it. */
export function watchPointers(
  surface: HTMLElement,
  { editor, viewfinder, store }: Controller,
): void {
  const pressed = new Map<number, Spot>();
  let mode: "waiting" | "tool" | "view" = "view";
  /** Of the first pointer. */
  let press = { time: 0, travelled: 0, erases: false };

  function moveView(id: number, from: Spot, to: Spot): void {
    const other = [...pressed].find(([otherId]) => otherId !== id)?.[1];
    const share = other ? 0.5 : 1;
    if (!other || viewfinder.lens)
      viewfinder.drag((to[0] - from[0]) * share, (to[1] - from[1]) * share);
    if (!other) return;
    const spread = (spot: Spot): number => distance(spot, other) || 1;
    viewfinder.zoom(spread(to) / spread(from), [(to[0] + other[0]) / 2, (to[1] + other[1]) / 2]);
  }

  surface.onpointerdown = (event): void => {
    surface.setPointerCapture(event.pointerId);
    pressed.set(event.pointerId, spotOf(event));
    viewfinder.hold(true);
    if (pressed.size > 1) {
      const age = event.timeStamp - press.time;
      const isPinch = age < pinchLead.milliseconds || press.travelled < pinchLead.pixels;
      if (mode === "tool") isPinch ? editor.cancel() : editor.abandon();
      mode = "view";
      return;
    }
    press = { time: event.timeStamp, travelled: 0, erases: (event.buttons & erasingButtons) !== 0 };
    if (event.buttons === middleButton) {
      mode = "view";
    } else if (event.pointerType === "touch" || editor.pans) {
      mode = "waiting";
    } else {
      mode = "tool";
      editor.press(spotOf(event), press.erases);
    }
  };
  surface.onpointermove = (event): void => {
    const from = pressed.get(event.pointerId);
    const to = spotOf(event);
    if (from && mode === "waiting") {
      if (distance(from, to) < slop) return;
      mode = editor.pans ? "view" : "tool";
      if (mode === "tool") editor.press(from);
    }
    if (from) {
      press.travelled += distance(from, to);
      pressed.set(event.pointerId, to);
    }
    if (from && mode === "view") {
      moveView(event.pointerId, from, to);
      return;
    }
    const path = (from && event.getCoalescedEvents?.()) || [];
    for (const point of path.length > 0 ? path : [event]) editor.point(spotOf(point));
  };
  surface.onpointerup = surface.onpointercancel = (event): void => {
    const from = pressed.get(event.pointerId);
    pressed.delete(event.pointerId);
    if (from && mode !== "view" && event.type === "pointercancel") {
      editor.abandon();
    } else if (from && mode === "waiting" && editor.pans) {
      editor.tap(from, press.erases);
    } else if (from && mode !== "view") {
      if (mode === "waiting") editor.press(from);
      editor.release();
    }
    mode = "view";
    if (pressed.size === 0) viewfinder.hold(false);
  };
  surface.onpointerleave = (event): void => {
    if (event.pointerType === "mouse" && store.state.tool !== "inspect")
      store.update({ pointer: undefined });
  };
  // The focus is for the keyboard's own cross, and on Linux the middle button would paste.
  surface.onmousedown = surface.onmouseup = (event): void => {
    event.preventDefault();
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
  };
  surface.oncontextmenu = (event): void => event.preventDefault();
  surface.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
      // A pinch on a touchpad arrives as small turns of the wheel, with Control held.
      const reach = event.ctrlKey && Math.abs(pixels) < 50 ? 100 : 350;
      viewfinder.zoom(Math.exp(-pixels / reach), spotOf(event));
    },
    { passive: false },
  );
}

/** A drop opens a pattern. So does a paste, unless it is part of editing. */
export function watchTransfers(app: Controller): void {
  const isTyping = (event: Event): boolean =>
    event.target instanceof Element &&
    event.target.matches("input[type=text], input[type=search], textarea");
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    void app.openFile(...blobOf(event.dataTransfer, "the dropped text"));
  });
  addEventListener("paste", (event) => {
    if (isTyping(event)) return;
    event.preventDefault();
    const text = event.clipboardData?.getData("text/plain").replaceAll("\r", "");
    const pasted = blobOf(event.clipboardData, "the pasted text");
    const isEditing =
      (app.state.tool === "select" && !isAddress(text)) || text === app.editor.copied;
    void (isEditing && app.viewfinder.lens ? app.editor.paste(...pasted) : app.openFile(...pasted));
  });
}

import type { Spot } from "../camera";
import { blobOf } from "../keep/files";
import type { Controller } from "./controller";

/** The right mouse button, and the back end of a pen. */
const erasingButtons = 2 | 32;
const middleButton = 4;
/** A finger does nothing until it has gone this far, in case a second one is on its way. */
const slop = 6;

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

  function moveView(id: number, from: Spot, to: Spot): void {
    const other = [...pressed].find(([otherId]) => otherId !== id)?.[1];
    const share = other ? 0.5 : 1;
    if (!other || viewfinder.lens)
      viewfinder.drag((to[0] - from[0]) * share, (to[1] - from[1]) * share);
    if (!other) return;
    const spread = (spot: Spot): number => Math.hypot(spot[0] - other[0], spot[1] - other[1]) || 1;
    viewfinder.zoom(spread(to) / spread(from), [(to[0] + other[0]) / 2, (to[1] + other[1]) / 2]);
  }

  surface.onpointerdown = (event): void => {
    surface.setPointerCapture(event.pointerId);
    pressed.set(event.pointerId, spotOf(event));
    if (pressed.size > 1 || event.buttons === middleButton || editor.pans) {
      if (mode === "tool") editor.abandon();
      mode = "view";
    } else if (event.pointerType === "touch") {
      mode = "waiting";
    } else {
      mode = "tool";
      editor.press(spotOf(event), (event.buttons & erasingButtons) !== 0);
    }
  };
  surface.onpointermove = (event): void => {
    const from = pressed.get(event.pointerId);
    const to = spotOf(event);
    if (from && mode === "waiting") {
      if (Math.hypot(to[0] - from[0], to[1] - from[1]) < slop) return;
      mode = "tool";
      editor.press(from);
    }
    if (from) pressed.set(event.pointerId, to);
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
    if (!from || mode === "view") return;
    if (mode === "waiting" && event.type === "pointerup") editor.press(from);
    if (event.type === "pointerup") editor.release();
    else editor.abandon();
    mode = "view";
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
    const isEditing = app.state.tool === "select" || text === app.editor.copied;
    void (isEditing && app.viewfinder.lens ? app.editor.paste(...pasted) : app.openFile(...pasted));
  });
}

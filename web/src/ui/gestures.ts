import type { Cell } from "../protocol";
import type { Stage } from "../render/stage";

const radiansPerPixel = 0.008;
/** The right mouse button, and the back end of a pen. */
const erasingButtons = 2 | 32;

/** Draws on a flat scene; turns and zooms a solid one. */
export function watchGestures(
  canvas: HTMLCanvasElement,
  stage: Stage,
  stroke: (from: Cell, to: Cell, erases: boolean) => void,
): void {
  const pressed = new Map<number, Cell>();

  function orbit(id: number, from: Cell, to: Cell): void {
    const other = [...pressed].find(([otherId]) => otherId !== id)?.[1];
    if (other) {
      const spread = (point: Cell): number => Math.hypot(point.x - other.x, point.y - other.y) || 1;
      stage.orbit.magnify(spread(to) / spread(from));
    } else {
      stage.orbit.turn((to.x - from.x) * radiansPerPixel, (to.y - from.y) * radiansPerPixel);
    }
    stage.repaint();
  }

  function follow({ pointerId, clientX, clientY }: PointerEvent, buttons: number): void {
    const to = { x: clientX, y: clientY };
    const from = pressed.get(pointerId) ?? to;
    pressed.set(pointerId, to);
    const [fromCell, toCell] = [stage.cellAt(from), stage.cellAt(to)];
    if (fromCell && toCell) stroke(fromCell, toCell, (buttons & erasingButtons) !== 0);
    else orbit(pointerId, from, to);
  }

  canvas.onpointerdown = (event): void => {
    canvas.setPointerCapture(event.pointerId);
    follow(event, event.buttons);
  };
  canvas.onpointermove = (event): void => {
    if (!pressed.has(event.pointerId)) return;
    const path = event.getCoalescedEvents?.() ?? [];
    for (const point of path.length > 0 ? path : [event]) follow(point, event.buttons);
  };
  canvas.onpointerup = canvas.onpointercancel = (event): void => {
    pressed.delete(event.pointerId);
  };
  canvas.oncontextmenu = (event): void => event.preventDefault();
  canvas.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
      if (!stage.cellAt({ x: 0, y: 0 })) stage.orbit.magnify(Math.exp(-pixels / 600));
      stage.repaint();
    },
    { passive: false },
  );
}

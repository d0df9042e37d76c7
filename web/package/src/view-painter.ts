import type { Label } from "../../src/protocol.js";
import type { Frame } from "./view-worker.js";

const captionSize = 15;
const lineHeight = 1.2;

function write(context: CanvasRenderingContext2D, label: Label, { ink, ground }: Frame): void {
  const lines = label.text.split("\n");
  Object.assign(context, {
    font: `${label.size}px system-ui, sans-serif`,
    globalAlpha: label.alpha,
    fillStyle: label.colour ?? ink,
    strokeStyle: ground,
    lineWidth: label.size / 6,
    lineJoin: "round",
    textAlign: "center",
    textBaseline: "middle",
  });
  for (const [index, line] of lines.entries()) {
    const y = label.y + (index - (lines.length - 1) / 2) * label.size * lineHeight;
    context.strokeText(line, label.x, y);
    context.fillText(line, label.x, y);
  }
}

/** Paints a frame's cells, and its script's texts over them. */
export function paint(canvas: HTMLCanvasElement, frame: Frame, pixelRatio: number): void {
  const { width, height } = canvas;
  const context = canvas.getContext("2d");
  if (!context || !frame.pixels) return;
  const pixels = new Uint8ClampedArray(
    frame.pixels.buffer,
    frame.pixels.byteOffset,
    frame.pixels.length,
  );
  context.putImageData(new ImageData(pixels, width, height), 0, 0);
  for (const label of frame.labels) write(context, label, frame);
  const size = captionSize * pixelRatio;
  const y = height - size * (1 + (frame.caption.split("\n").length * lineHeight) / 2);
  write(context, { x: width / 2, y, size, alpha: 1, text: frame.caption }, frame);
}

import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Controller } from "../app/controller";
import type { Bytes } from "../protocol";

/** The address of a square of pixels. */
export function imageOf(rgba: Bytes): string {
  const side = Math.sqrt(rgba.length / 4);
  const canvas = Object.assign(document.createElement("canvas"), { width: side, height: side });
  const pixels = new ImageData(new Uint8ClampedArray(rgba), side);
  canvas.getContext("2d", { willReadFrequently: true })?.putImageData(pixels, 0, 0);
  return canvas.toDataURL();
}

/** Drawn by the engine when it first comes into sight. */
export function Thumbnail({ app, name }: { app: Controller; name: string }): JSX.Element {
  const frame = useRef<HTMLSpanElement>(null);
  const [source, setSource] = useState<string>();
  useEffect(() => {
    const observer = new IntersectionObserver(async (entries) => {
      if (!entries.some((entry) => entry.isIntersecting)) return;
      observer.disconnect();
      const { value } = await app.engine.ask("thumbnail", { name, colours: app.state.preferences });
      if (value) setSource(imageOf(value));
    });
    if (frame.current) observer.observe(frame.current);
    return (): void => observer.disconnect();
  }, [app, name]);
  return (
    <span class="thumbnail" ref={frame}>
      {source && <img src={source} alt="" />}
    </span>
  );
}

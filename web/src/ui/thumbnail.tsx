import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Controller } from "../app/controller";
import type { Bytes } from "../protocol";

/** An address for some pixels, which are square unless a width is given. */
export function imageOf(rgba: Bytes, width = Math.sqrt(rgba.length / 4)): string {
  const height = rgba.length / 4 / width;
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const pixels = new ImageData(new Uint8ClampedArray(rgba), width);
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

import type { JSX } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Controller } from "../../app/controller";
import type { BuiltIn, Bytes } from "../../protocol";
import { IconButton } from "../buttons";
import { sentence } from "../format";
import type { WorldProps } from "../props";

export function imageOf(rgba: Bytes): string {
  const side = Math.sqrt(rgba.length / 4);
  const canvas = Object.assign(document.createElement("canvas"), { width: side, height: side });
  const pixels = new ImageData(new Uint8ClampedArray(rgba.buffer), side);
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

function Entry({
  app,
  entry,
  stamps,
}: {
  app: Controller;
  entry: BuiltIn;
  stamps: boolean;
}): JSX.Element {
  const start = { pattern: entry.name };
  const leaving = (act: () => void) => (): void => {
    app.store.update({ panel: undefined });
    act();
  };
  return (
    <li>
      <button type="button" onClick={leaving(() => app.open(start))}>
        <Thumbnail app={app} name={entry.name} />
        <span>
          <strong>{entry.title}</strong> {entry.description}
          <span class="note">
            {entry.behaviour.startsWith("scene") ? "" : `${sentence(entry.behaviour)} · `}
            {entry.discoverer}
          </span>
        </span>
      </button>
      {stamps && (
        <IconButton
          icon="stamp"
          label={`Stamp ${entry.title}`}
          onClick={leaving(() => void app.editor.hold({ start }, true))}
        />
      )}
    </li>
  );
}

export function Library({ app, state, world: { dimensions } }: WorldProps): JSX.Element {
  const [query, setQuery] = useState("");
  const { patterns } = state.catalogue;
  const isFlat = !!state.lens;
  // The list is long, and need not be made again for each generation.
  const list = useMemo(() => {
    const words = query.toLowerCase().split(/\s+/);
    const rank = (entry: BuiltIn): number =>
      Number(entry.dimensions !== dimensions) +
      (entry.title.toLowerCase().includes(query.toLowerCase().trim()) ? 0 : 2);
    const found = patterns
      .filter((entry) =>
        words.every((word) => `${Object.values(entry).join(" ")}d`.toLowerCase().includes(word)),
      )
      .sort((a, b) => rank(a) - rank(b));
    return (
      <>
        <p class="note" role="status">
          {found.length} of {patterns.length} patterns
        </p>
        <ul class="library">
          {found.map((entry) => (
            <Entry
              key={entry.name}
              app={app}
              entry={entry}
              stamps={
                isFlat && entry.dimensions <= dimensions && !entry.behaviour.startsWith("scene")
              }
            />
          ))}
        </ul>
      </>
    );
  }, [app, patterns, query, dimensions, isFlat]);
  return (
    <section>
      <input
        type="search"
        aria-label="Search the library"
        placeholder="Name, kind or discoverer"
        onInput={(event) => setQuery(event.currentTarget.value)}
      />
      {list}
    </section>
  );
}

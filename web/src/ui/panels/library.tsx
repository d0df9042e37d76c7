import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { Controller } from "../../app/controller";
import { search } from "../../app/search";
import type { BuiltIn } from "../../protocol";
import { IconButton } from "../buttons";
import { sentence } from "../format";
import type { WorldProps } from "../props";
import { Thumbnail } from "../thumbnail";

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
      <button type="button" onClick={leaving(() => void app.open(start))}>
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
          word="Stamp"
          onClick={leaving(() => void app.editor.hold(start, "repeatedly"))}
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
    const found = search(patterns, query, dimensions);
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
        placeholder="Name, kind, p30 or c/4"
        onInput={(event) => setQuery(event.currentTarget.value)}
      />
      {list}
    </section>
  );
}

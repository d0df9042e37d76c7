import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { copyText } from "../../keep/clipboard";
import {
  type MadeLink,
  makeLink,
  savePattern,
  savePicture,
  saveRendering,
} from "../../keep/exports";
import { startRecording } from "../../keep/video";
import { Button, Choice, Switch, TextField } from "../fields";
import { countText } from "../format";
import { useLasting } from "../lasting";
import { Opener } from "../opener";
import { Preview } from "../preview";
import type { WorldProps } from "../props";

function Link({ app, state, world }: WorldProps): JSX.Element {
  const [link, setLink] = useState<MadeLink>();
  const copy = async (): Promise<void> => {
    const making = makeLink(app);
    const isCopied = copyText(making.then((made) => made?.address));
    const made = await making;
    setLink(made);
    if (made) app.store.tell((await isCopied) ? "Link copied" : "Copy the link from its field");
  };
  // While the pattern plays, a link is behind at once, and yet may be needed for copying by hand.
  const isCurrent =
    link?.edition === world.edition &&
    (state.playing || link.generation === state.counts.generation);
  return (
    <section>
      <Button onClick={() => void copy()}>Copy a link</Button>
      {isCurrent && (
        <input
          type="text"
          aria-label="Link"
          readOnly
          value={link.address}
          onFocus={(event) => event.currentTarget.select()}
        />
      )}
      <p class="note">
        {isCurrent
          ? `It holds the cells, rule, grid and view as they were at generation ${countText(link.generation)}.`
          : "The cells, rule, grid and view travel in the link itself."}
        {/^(localhost|127\.|\[::1\])/.test(location.hostname) &&
          " This address opens only on this computer; for others, use a published copy of the app."}
      </p>
    </section>
  );
}

function Post({ app, state }: WorldProps): JSX.Element {
  const copy = async (): Promise<void> => {
    const view = { speed: app.speed, hasLines: state.preferences.lines, plays: state.playing };
    const text = app.valueOf(app.engine.ask("post", view));
    const isCopied = copyText(text);
    if (await text)
      app.store.tell((await isCopied) ? "Post copied" : "The browser would not copy it");
  };
  return (
    <section>
      <Button onClick={() => void copy()}>Copy for a forum</Button>
      <p class="note">That is the pattern's text, with this view as a script for LifeViewer.</p>
    </section>
  );
}

function Files({ app, state, world }: WorldProps): JSX.Element {
  const fitting = state.catalogue.formats.filter(
    ({ dimensions }) => dimensions === 0 || dimensions === world.dimensions,
  );
  const [chosen, setChosen] = useLasting("share.format", "");
  const [gzip, setGzip] = useLasting("share.gzip", false);
  const format = (fitting.find(({ name }) => name === chosen) ?? fitting[0])?.name ?? "";
  return (
    <section>
      <Choice
        label="Format"
        value={format}
        options={fitting.map(({ name, title }) => [name, title] as const)}
        onChange={setChosen}
      />
      <Switch on={gzip} onChange={setGzip}>
        Compress with gzip
      </Switch>
      <Button onClick={() => void savePattern(app, format, gzip)}>Save the pattern</Button>
      <div class="pair">
        <Button onClick={() => void savePicture(app)}>Save a PNG</Button>
        <Button disabled={state.recording} onClick={() => void startRecording(app)}>
          Record a video
        </Button>
      </div>
    </section>
  );
}

const media = [
  ["gif", "Save a GIF"],
  ["stl", "Save STL"],
  ["vox", "Save vox"],
] as const;

function Renderings({ app, state, world }: WorldProps): JSX.Element {
  const [asked, setAsked] = useLasting("share.rendering", {
    isEverything: false,
    generations: "",
    step: "",
  });
  return (
    <section>
      <h2>GIFs and models</h2>
      <Preview app={app} isEverything={asked.isEverything} />
      <Choice
        label="Take"
        value={asked.isEverything ? "everything" : "what is in view"}
        options={["what is in view", "everything"]}
        onChange={(value) => setAsked({ ...asked, isEverything: value === "everything" })}
      />
      <TextField
        label="Length"
        value={asked.generations}
        onCommit={(generations) => setAsked({ ...asked, generations })}
      />
      <TextField
        label="Step size"
        value={asked.step}
        placeholder="1"
        onCommit={(step) => setAsked({ ...asked, step })}
      />
      <div class="pair">
        {media.map(([medium, label]) => (
          <Button
            key={medium}
            onClick={() =>
              state.jobs.includes(medium)
                ? app.finder.stop(medium)
                : void saveRendering(app, medium, asked)
            }
          >
            {state.jobs.includes(medium) ? "Stop" : label}
          </Button>
        ))}
      </div>
      <p class="note">
        Both are in generations. With no length, a GIF covers one period or 100 steps.{" "}
        {world.dimensions === 2
          ? "A model stacks 24 through time."
          : "A model is of the cells now."}
      </p>
    </section>
  );
}

export function Share(props: WorldProps): JSX.Element {
  return (
    <>
      <Link {...props} />
      {props.world.dimensions === 2 && <Post {...props} />}
      <Files {...props} />
      <Renderings {...props} />
      <Opener {...props} />
    </>
  );
}

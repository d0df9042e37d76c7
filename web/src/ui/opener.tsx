import type { JSX } from "preact";
import { pickFile } from "../keep/files";
import { Button } from "./fields";
import type { Props } from "./props";

/** A phone can paste only into a field. */
export function Opener({ app, state: { pastedText: text } }: Props): JSX.Element {
  const setText = (pastedText: string): void => app.store.update({ pastedText });
  const open = async (): Promise<void> => {
    if (await app.openFile(new Blob([text]), "the pasted text")) setText("");
  };
  return (
    <section>
      <textarea
        aria-label="Pattern text"
        placeholder="Paste a pattern or a Petri link here"
        value={text}
        rows={2}
        spellcheck={false}
        autocapitalize="off"
        onInput={(event) => setText(event.currentTarget.value)}
      />
      <div class="pair">
        <Button disabled={!text.trim()} onClick={() => void open()}>
          Open the text
        </Button>
        <Button onClick={() => pickFile((...file) => void app.openFile(...file))}>
          Open a file
        </Button>
      </div>
      <p class="note">Or drop or paste a pattern or a picture anywhere on the page.</p>
    </section>
  );
}

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { pickFile } from "../keep/files";
import { Button } from "./fields";
import type { Props } from "./props";

/** A phone can paste only into a field. */
export function Opener({ app }: Props): JSX.Element {
  const [text, setText] = useState("");
  return (
    <section>
      <textarea
        aria-label="Pattern text"
        placeholder="Paste a pattern here"
        rows={2}
        spellcheck={false}
        autocapitalize="off"
        onInput={(event) => setText(event.currentTarget.value)}
      />
      <div class="pair">
        <Button
          disabled={!text.trim()}
          onClick={() => void app.openFile(new Blob([text]), "the pasted text")}
        >
          Open the text
        </Button>
        <Button onClick={() => pickFile((...file) => void app.openFile(...file))}>
          Open a file
        </Button>
      </div>
      <p class="note">Or drop or paste a pattern anywhere on the page.</p>
    </section>
  );
}

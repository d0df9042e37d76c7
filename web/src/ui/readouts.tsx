import type { JSX } from "preact";
import { countText, placeText, sentence } from "./format";
import type { WorldProps } from "./props";

function Where({
  state: { lens, pointer, selection, preferences },
}: WorldProps): JSX.Element | null {
  if (!lens || !preferences.tools) return null;
  const across = countText(BigInt(Math.ceil(lens.free.width / lens.camera.scale)).toString());
  const parts = [
    `${across} across`,
    selection && `${placeText(selection.size.x)} × ${placeText(selection.size.y)} selected`,
    pointer && `at ${placeText(pointer.x)}, ${placeText(pointer.y)}`,
  ];
  return (
    <output class="chip" aria-label="Position" aria-live="off">
      {parts.filter(Boolean).join(" · ")}
    </output>
  );
}

export function Readouts(props: WorldProps): JSX.Element {
  const { state, world } = props;
  return (
    <>
      <div class="readouts">
        {world.title && (
          <p class="chip caption" role="status">
            {world.title}
          </p>
        )}
        <Where {...props} />
        {state.simplified && <p class="chip">Showing less detail, to keep up</p>}
      </div>
      {world.warnings.length > 0 && (
        <p class="chip problem" role="status">
          {world.warnings.map(sentence).join(". ")}
        </p>
      )}
    </>
  );
}

import type { JSX } from "preact";
import type { Triple } from "../../camera";
import { themes } from "../../keep/preferences";
import type { Colouring } from "../../protocol";
import { colourings } from "../../render/solid";
import { Button, Choice, Switch } from "../fields";
import type { WorldProps } from "../props";

const ownColours = [
  ["background", "Background"],
  ["young", "Newborn"],
  ["old", "Old"],
  ["trail", "Just died"],
] as const;

function Colours({ app: { store }, state: { preferences, palettes } }: WorldProps): JSX.Element {
  const {
    background = "",
    young = "",
    old = "",
    trail = "",
  } = preferences.own ?? palettes?.named ?? {};
  const own = { background, young, old, trail };
  return (
    <section>
      <Choice
        label="Theme"
        value={preferences.theme}
        options={Object.entries(themes)}
        onChange={(theme) => store.prefer({ theme, own: undefined })}
      />
      <div class="swatches">
        {ownColours.map(([key, label]) => (
          <label key={key}>
            <input
              type="color"
              value={own[key]}
              onInput={(event) =>
                store.prefer({ own: { ...own, [key]: event.currentTarget.value } })
              }
            />
            {label}
          </label>
        ))}
      </div>
      {preferences.own && (
        <Button onClick={() => store.prefer({ own: undefined })}>
          Back to the theme's colours
        </Button>
      )}
    </section>
  );
}

function Solid({
  app: { store, viewfinder },
  state: { preferences, cuts, layer },
}: WorldProps): JSX.Element {
  return (
    <section>
      <Choice
        label="Shape"
        value={preferences.cubes ? "cubes" : "particles"}
        options={["particles", "cubes"]}
        onChange={(shape) => store.prefer({ cubes: shape === "cubes" })}
      />
      <Choice
        label="Colour by"
        value={preferences.colouring}
        options={colourings}
        onChange={(value) => store.prefer({ colouring: value as Colouring })}
      />
      {["Cut side", "Cut top", "Cut front"].map((label, axis) => (
        <label key={label}>
          {label}
          <input
            type="range"
            value={100 * (cuts[axis] ?? 0)}
            onInput={({ currentTarget }) =>
              store.update({
                cuts: cuts.map((cut, i) =>
                  i === axis ? currentTarget.valueAsNumber / 100 : cut,
                ) as Triple,
              })
            }
          />
        </label>
      ))}
      <Switch on={layer !== undefined} onChange={() => void viewfinder.toggleSlice()}>
        One slice, to draw in
      </Switch>
    </section>
  );
}

export function ViewPanel(props: WorldProps): JSX.Element {
  const { store } = props.app;
  const { preferences, follows } = props.state;
  return (
    <>
      {props.world.dimensions === 3 && <Solid {...props} />}
      <Colours {...props} />
      <section>
        <Switch on={follows} onChange={(on) => store.update({ follows: on })}>
          Follow the pattern
        </Switch>
        <Switch on={preferences.lines} onChange={(lines) => store.prefer({ lines })}>
          Grid lines and coordinates
        </Switch>
        <Switch on={preferences.plot} onChange={(plot) => store.prefer({ plot })}>
          A tall time line
        </Switch>
      </section>
    </>
  );
}

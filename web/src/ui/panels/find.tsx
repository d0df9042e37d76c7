import type { JSX } from "preact";
import { useEffect, useMemo, useRef } from "preact/hooks";
import type { Controller } from "../../app/controller";
import { patternOf } from "../../app/finder";
import type { Finds, Job } from "../../app/state";
import { Button, Choice } from "../fields";
import { useLasting } from "../lasting";
import { PeriodMap } from "../period-map";
import type { WorldProps } from "../props";
import { Thumbnail } from "../thumbnail";
import { SearchSection } from "./search";

const commonestShown = 48;
const maxShown = 96;

function Gallery({ app, finds }: { app: Controller; finds: Finds }): JSX.Element {
  // Beyond the commonest, still lifes would crowd out all that moves.
  const shown = finds.objects
    .filter(({ apgcode }, rank) => rank < commonestShown || apgcode[1] !== "s")
    .slice(0, maxShown);
  return (
    <section>
      <output class="note" aria-label="Census" aria-live="off">
        {finds.soups.toLocaleString("en")} soups of {finds.rule}: {finds.objects.length} kinds
      </output>
      <ul class="gallery">
        {shown.map((find) => (
          <li key={patternOf(finds, find)}>
            <button
              type="button"
              title={find.apgcode}
              onClick={() => void app.open({ pattern: patternOf(finds, find) })}
            >
              <Thumbnail app={app} name={patternOf(finds, find)} />
              <span>{find.name || find.apgcode}</span>
              <span class="note">{find.count.toLocaleString("en")}</span>
            </button>
          </li>
        ))}
      </ul>
    </section>
  );
}

export function FindPanel({ app, state, world }: WorldProps): JSX.Element {
  const { finder } = app;
  const { finds } = state;
  const facts = state.facts?.edition === world.edition ? state.facts : undefined;
  const symmetries = state.catalogue.symmetries[world.dimensions - 2] ?? [];
  const [chosen, setChosen] = useLasting("census.symmetry", "");
  const symmetry = symmetries.includes(chosen) ? chosen : "C1";
  const starter = (
    job: Job,
    label: string,
    busy: string,
    start: () => Promise<void>,
  ): JSX.Element => (
    <Button onClick={() => (state.jobs.includes(job) ? finder.stop(job) : void start())}>
      {state.jobs.includes(job) ? busy : label}
    </Button>
  );
  const gallery = useMemo(() => finds && <Gallery app={app} finds={finds} />, [app, finds]);
  const census = useRef<HTMLElement>(null);
  const isFilling = !!finds && state.isNative && state.jobs.includes("census");
  // Below the search's form, the gallery would fill out of sight.
  useEffect(() => {
    if (isFilling) census.current?.scrollIntoView({ block: "start" });
  }, [isFilling]);
  const search = <SearchSection app={app} state={state} world={world} />;
  return (
    <>
      <section>
        {starter(
          "identify",
          `Identify the ${state.selection ? "selection" : "pattern"}`,
          "Stop identifying",
          () => finder.identify(),
        )}
        <div aria-live="polite">
          {facts && (
            <dl class="facts">
              {facts.rows.map(([label, value]) => (
                <div key={label}>
                  <dt>{label}</dt>
                  <dd>{value}</dd>
                </div>
              ))}
            </dl>
          )}
        </div>
        {facts && facts.periodMap.length > 0 && <PeriodMap parts={facts.periodMap} />}
      </section>
      {state.isNative && search}
      <section ref={census}>
        <Choice label="Symmetry" value={symmetry} options={symmetries} onChange={setChosen} />
        <div class="pair">
          {starter("census", "Run a census", "Stop counting", () =>
            finder.census(world.rule, symmetry),
          )}
          {starter("surprise", "Surprise me", "Stop looking", () =>
            finder.surprise(world.dimensions),
          )}
        </div>
        <p class="note">
          A census counts what small soups leave in this rule. A surprise is a new rule that is
          lively.
        </p>
      </section>
      {gallery}
      {!state.isNative && search}
    </>
  );
}

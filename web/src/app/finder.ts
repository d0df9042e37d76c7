import type { Find, Start } from "../protocol";
import type { EngineLink, Listener } from "./engine-link";
import type { Host } from "./host";
import type { Haul, State } from "./state";

/** After this many surveys with no spaceship, a lively rule without one will do. */
const maxSurveys = 40;

/** What opens an object, or for a class of soups one of them. */
export function patternOf({ rule }: Haul, { apgcode, sample }: Find): string {
  return /^[xv]/.test(apgcode) ? `${apgcode}/${rule}` : sample;
}

/** Identifies, counts, searches and renders in an engine of its own, so that the first plays on. */
export class Finder {
  private engine: EngineLink | undefined;
  /** Counts the searches, so that one that has been stopped knows it. */
  private searches = 0;

  constructor(private readonly app: Host) {}

  stop(): void {
    this.searches++;
    this.engine?.end();
    this.app.store.update({ search: undefined });
  }

  /** Opens a find, and closes the panel if that would hide it. */
  show(start: Start): void {
    if (innerWidth < 940) this.app.store.update({ panel: undefined });
    this.app.open(start);
  }

  identify(): Promise<void> {
    const { app } = this;
    app.store.update({ facts: [] });
    return this.search("identify", async (engine) => {
      if (!(await this.copyTo(engine, !!app.state.selection))) return false;
      const facts = await app.valueOf(engine.ask("facts", {}));
      app.store.update({ facts: facts ?? [] });
      return false;
    });
  }

  census(rule: string, symmetry: string): Promise<void> {
    const { seed } = this.app.soup();
    this.app.store.update({ haul: undefined });
    return this.search("census", async (engine) => {
      const haul = await this.app.valueOf(engine.ask("census", { rule, symmetry, seed }));
      if (haul) this.app.store.update({ haul });
      return !!haul;
    });
  }

  surprise(dimensions: number): Promise<void> {
    const { app } = this;
    let surveys = 0;
    return this.search("surprise", async (engine) => {
      const survey = await app.valueOf(engine.ask("survey", { dimensions, seed: app.soup().seed }));
      const best = survey?.spaceships[0] ?? survey?.oscillators[0];
      if (survey?.behaviour !== "lively" || !best) return !!survey;
      if (survey.spaceships.length === 0 && ++surveys < maxSurveys) return true;
      const haul = { ...survey, objects: [...survey.spaceships, ...survey.oscillators] };
      // A 3D soup that settles is soon nearly empty, so there the best object is the better show.
      const soup: Start = { rule: survey.rule, fill: String(survey.fill) };
      this.show(dimensions === 3 ? { pattern: patternOf(haul, best) } : soup);
      app.pace({ playing: true });
      app.store.update({ haul, facts: [] });
      app.store.tell(`${survey.rule} is lively`);
      return false;
    });
  }

  /** Gives the other engine the cells as they are now, and says whether that worked. */
  async copyTo(engine: EngineLink, onlySelection: boolean): Promise<boolean> {
    const { app, searches } = this;
    const file = onlySelection
      ? new TextEncoder().encode(await app.valueOf(app.engine.ask("copySelection", {})))
      : (await app.valueOf(app.engine.ask("write", {})))?.bytes;
    if (!file?.length || searches !== this.searches) return false;
    const loaded = engine.ask("load", { start: { file } });
    await app.valueOf(loaded);
    return !(await loaded).problem;
  }

  /** Repeats a turn for as long as it asks to go on. */
  async search(
    search: State["search"],
    turn: (engine: EngineLink) => Promise<boolean>,
  ): Promise<void> {
    const fail = (cause: string): void => {
      this.stop();
      this.app.store.complain(`The work stopped: ${cause}`);
    };
    this.stop();
    const listener: Listener = {
      hear: (notice): void => (notice.type === "failure" ? fail(notice.message) : undefined),
      refused: (problem): void => fail(problem.message),
      died: fail,
      silent: (): void => {},
    };
    this.engine ??= this.app.engine.twin(listener);
    const mine = this.searches;
    this.engine.start();
    this.app.store.update({ search });
    while ((await turn(this.engine)) && mine === this.searches);
    if (mine === this.searches) this.stop();
  }
}

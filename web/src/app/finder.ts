import type { Answer } from "../message";
import type { Find, Requests, SearchResult, Start, Written } from "../protocol";
import type { EngineLink, Listener } from "./engine-link";
import type { Host } from "./host";
import { newSeed } from "./starts";
import type { Finds, Job } from "./state";

/** After this many surveys with no spaceship, a lively rule without one will do. */
const maxSurveys = 40;

/** What opens an object, or for a class of soups one of them. */
export function patternOf({ rule }: Finds, { apgcode, sample }: Find): string {
  return /^[xv]/.test(apgcode) ? `${apgcode}/${rule}` : sample;
}

/** Identifies, counts, searches and renders. Each job has its own engine, so the rest go on. */
export class Finder {
  private readonly engines = new Map<Job, EngineLink>();
  /** Each run of a job has its own token, so that one that has been stopped knows it. */
  private readonly runs = new Map<Job, symbol>();

  constructor(private readonly app: Host) {}

  stop(job: Job): void {
    this.runs.delete(job);
    this.engines.get(job)?.end();
    this.app.store.update({ jobs: [...this.runs.keys()] });
  }

  identify(): Promise<void> {
    const { app } = this;
    app.store.update({ facts: undefined });
    return this.run("identify", async (engine) => {
      const cells = await this.copyTo("identify", app.engine.ask("writeChosen", {}));
      const facts = cells && (await app.valueOf(engine.ask("facts", {})));
      if (!facts) return false;
      const { rows } = facts;
      if (cells.generation !== "0") rows.push(["Counted from", `generation ${cells.generation}`]);
      app.store.update({ facts: { ...facts, edition: cells.edition } });
      return false;
    });
  }

  census(rule: string, symmetry: string): Promise<void> {
    const seed = newSeed();
    this.stop("surprise");
    this.app.store.update({ finds: undefined });
    return this.run("census", async (engine) => {
      const finds = await this.app.valueOf(engine.ask("census", { rule, symmetry, seed }));
      if (finds) this.app.store.update({ finds });
      return !!finds;
    });
  }

  surprise(dimensions: number): Promise<void> {
    const { app } = this;
    let surveys = 0;
    this.stop("census"); // They share the gallery.
    return this.run("surprise", async (engine) => {
      const survey = await app.valueOf(engine.ask("survey", { dimensions, seed: newSeed() }));
      const best = survey?.spaceships[0] ?? survey?.oscillators[0];
      if (survey?.behaviour !== "lively" || !best) return !!survey;
      if (survey.spaceships.length === 0 && ++surveys < maxSurveys) return true;
      const finds = { ...survey, objects: [...survey.spaceships, ...survey.oscillators] };
      // A 3D soup that settles is soon nearly empty, so there the best object is the better show.
      const soup: Start = { rule: survey.rule, fill: String(survey.fill) };
      await app.open(dimensions === 3 ? { pattern: patternOf(finds, best) } : soup);
      app.pace({ playing: true });
      app.store.update({ finds });
      app.store.tell(`${survey.rule} is lively`);
      return false;
    });
  }

  searchBox(question: Requests["searchBox"][0]): Promise<void> {
    return this.search((engine) => this.app.valueOf(engine.ask("searchBox", question)));
  }

  /** Of the selection, or else of all. */
  searchParent(): Promise<void> {
    const { app } = this;
    return this.search(async (engine) => {
      const cells = await this.copyTo("search", app.engine.ask("writeChosen", {}));
      const found = cells && (await app.valueOf(engine.ask("searchParent", {})));
      return found && { ...found, edition: cells.edition };
    });
  }

  private search(ask: (engine: EngineLink) => Promise<SearchResult | undefined>): Promise<void> {
    this.app.store.update({ searched: undefined, problem: undefined });
    return this.run("search", async (engine) => {
      const searched = await ask(engine);
      if (searched) this.app.store.update({ searched });
      return false;
    });
  }

  /** Gives a job's engine the cells that are being written. Nothing if that did not work. */
  async copyTo(job: Job, writing: Promise<Answer<Written>>): Promise<Written | undefined> {
    const run = this.runs.get(job);
    const written = await this.app.valueOf(writing);
    const engine = this.engines.get(job);
    if (!written || !engine || !run || run !== this.runs.get(job)) return undefined;
    const loaded = engine.ask("load", { start: { file: written.bytes } });
    await this.app.valueOf(loaded);
    return (await loaded).problem ? undefined : written;
  }

  /** Repeats a turn for as long as it asks to go on. */
  async run(job: Job, turn: (engine: EngineLink) => Promise<boolean>): Promise<void> {
    const fail = (cause: string): void => {
      this.stop(job);
      this.app.store.complain(`The work stopped: ${cause}`);
    };
    const listener: Listener = {
      hear: (notice): void => (notice.type === "failure" ? fail(notice.message) : undefined),
      refused: (problem): void => fail(problem.message),
      died: fail,
      silent: (): void => {},
    };
    const engine = this.engines.get(job) ?? this.app.engine.twin(listener);
    const mine = Symbol();
    this.engines.set(job, engine);
    this.runs.set(job, mine);
    engine.start();
    this.app.store.update({ jobs: [...this.runs.keys()] });
    while ((await turn(engine)) && mine === this.runs.get(job));
    if (mine === this.runs.get(job)) this.stop(job);
  }
}

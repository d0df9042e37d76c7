import type { Answer, Change, Problem, Question, Questions } from "../protocol";

/** The class in bindings/wasm. */
interface Bound {
  ask(request: object): Answer;
}

export class Refusal extends Error {
  constructor(readonly problem: Problem) {
    super(problem.message);
  }
}

/** Throws a `Refusal` where the C++ has a problem. */
export class Session {
  constructor(private readonly bound: Bound) {}

  ask<Name extends Question>(type: Name, details: Questions[Name][0]): Questions[Name][1] {
    return this.call({ ...details, type }) as Questions[Name][1];
  }

  change(change: Change): void {
    this.call(change);
  }

  private call(request: object): unknown {
    const { value, problem } = this.bound.ask(request);
    if (problem) throw new Refusal(problem);
    return value;
  }
}

/** The threaded build would hang on a page that is not isolated, so there the other is loaded. */
export async function loadEngine(
  folder: string,
): Promise<{ session: Session; mostThreads: number }> {
  const mostThreads = self.crossOriginIsolated ? Math.min(navigator.hardwareConcurrency, 16) : 1;
  const url = `${folder}${mostThreads > 1 ? "threads" : "single"}.js`;
  const factory: { default(options: object): Promise<{ Session: new () => Bound }> } = await import(
    /* @vite-ignore */ url
  );
  const engine = await factory.default({
    helpers: mostThreads - 1,
    locateFile: (name: string): string => folder + name,
  });
  const session = new Session(new engine.Session());
  session.change({ type: "threads", count: mostThreads });
  return { session, mostThreads };
}

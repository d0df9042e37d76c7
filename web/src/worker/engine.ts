import type { Edit, Frame, Preset, Problem, World } from "../protocol";

/** The class in bindings/wasm. */
export interface Session {
  apply(edit: Edit): Problem | null;
  advance(generations: number, watched: boolean): Problem | null;
  describe(): World;
  frame(): Frame;
}

interface Engine {
  Session: new () => Session;
  presets(): Preset[];
}

export interface Loaded {
  session: Session;
  presets: Preset[];
  mostThreads: number;
}

/** The threaded build would hang on a page that is not isolated, so there the other is loaded. */
export async function loadEngine(folder: string): Promise<Loaded> {
  const mostThreads = self.crossOriginIsolated ? Math.min(navigator.hardwareConcurrency, 16) : 1;
  const url = `${folder}${mostThreads > 1 ? "threads" : "single"}.js`;
  const factory: { default(options: object): Promise<Engine> } = await import(
    /* @vite-ignore */ url
  );
  const engine = await factory.default({
    helpers: mostThreads - 1,
    locateFile: (name: string): string => folder + name,
  });
  const session = new engine.Session();
  session.apply({ type: "threads", count: mostThreads });
  return { session, presets: engine.presets(), mostThreads };
}

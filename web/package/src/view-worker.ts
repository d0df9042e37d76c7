// The one engine of all the views on a page. It works only when one of them asks.

import type { Order, Showing } from "../../src/protocol.js";
import type { Start } from "./shapes.js";
import { Universe } from "./universe.js";

export type Request = { id: number } & ({ start: Start } | { order: Order } | { close: true });

export interface Frame extends Showing {
  generation: bigint;
  population: bigint;
}

export type Reply = { id: number } & ({ frame: Frame } | { problem: string });

const universes = new Map<number, Promise<Universe>>();

async function frameOf(id: number, order: Order): Promise<void> {
  try {
    const universe = await universes.get(id);
    if (!universe) return;
    const showing = universe.show(order);
    const frame = { ...showing, generation: universe.generation, population: universe.population };
    const transfer = showing.pixels ? [showing.pixels.buffer] : [];
    self.postMessage({ id, frame } satisfies Reply, { transfer });
  } catch (error) {
    self.postMessage({ id, problem: (error as Error).message ?? String(error) } satisfies Reply);
  }
}

self.onmessage = ({ data }: MessageEvent<Request>): void => {
  if ("start" in data) {
    const opened = Universe.open(data.start);
    opened.catch(() => {}); // Its first order reports the problem.
    universes.set(data.id, opened);
  } else if ("order" in data) {
    void frameOf(data.id, data.order);
  } else {
    universes.get(data.id)?.then(
      (universe) => universe.dispose(),
      () => {},
    );
    universes.delete(data.id);
  }
};

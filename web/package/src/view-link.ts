import type { Order } from "../../src/protocol.js";
import type { Start } from "./shapes.js";
import type { Frame, Reply, Request } from "./view-worker.js";
import ViewWorker from "./view-worker.js?worker&inline";

let worker: Worker | undefined;
let links = 0;
const waiting = new Map<number, (reply: Reply) => void>();

function send(request: Request): void {
  if (!worker) {
    worker = new ViewWorker();
    worker.onmessage = ({ data }: MessageEvent<Reply>): void => waiting.get(data.id)?.(data);
    worker.onerror = (): void => {
      worker = undefined;
      const problem = "the page did not let Petri's worker run";
      for (const [id, answer] of waiting) answer({ id, problem });
    };
  }
  worker.postMessage(request);
}

/** A universe in the page's shared worker. */
export class ViewLink {
  private readonly id = links++;

  constructor(start: Start) {
    send({ id: this.id, start });
  }

  /** One at a time. */
  frame(order: Order): Promise<Frame> {
    return new Promise((resolve, reject) => {
      waiting.set(this.id, (reply) =>
        "frame" in reply ? resolve(reply.frame) : reject(new Error(reply.problem)),
      );
      send({ id: this.id, order });
    });
  }

  close(): void {
    waiting.delete(this.id);
    worker?.postMessage({ id: this.id, close: true } satisfies Request);
  }
}

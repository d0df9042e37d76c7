import { nativeAddress } from "../keep/token";
import type { Answer, Request, RequestType } from "../message";
import type { Problem, Requests } from "../protocol";
import type { Command, Notice } from "../worker/commands";

export interface Listener {
  hear(notice: Notice): void;
  /** A request that was only told has been refused. */
  refused(problem: Problem, request: Request): void;
  died(cause: string): void;
  silent(isSilent: boolean): void;
}

const longSilence = 8000;
const maxThreads = 16;
const notLetIn = "This page could not reach petri. Open the whole address that petri printed.";

/** Whether threads will really start is found out by trying. */
function threadsToTry(): number {
  if (typeof SharedArrayBuffer === "undefined") return 1;
  return Math.min(navigator.hardwareConcurrency || 1, maxThreads);
}

/** The page's end of the line to a session, through a worker. Requests wait until it is ready. */
export class EngineLink {
  private worker: Worker | undefined;
  private waiting: Command[] | undefined = [];
  private readonly unanswered = new Map<number, [RequestType, (answer: Answer) => void]>();
  /** The loader uses id 0. */
  private requests = 1;
  /** Runs while the threaded engine loads, since that can hang with no error. */
  private loadTimer: number | undefined;

  constructor(
    private readonly listener: Listener,
    private address = nativeAddress,
    private threads = threadsToTry(),
  ) {
    void this.keepWatch();
  }

  get isNative(): boolean {
    return this.address !== "";
  }

  /** A link to another session on the same kind of engine. */
  twin(listener: Listener): EngineLink {
    return new EngineLink(listener, this.address, this.threads);
  }

  /** Ends the old session, if there is one. */
  start(): void {
    this.end();
    this.launch();
  }

  /** Tries the native engine, then threaded WebAssembly, and then one thread. */
  private launch(): void {
    const worker = new Worker(new URL("../worker/main.ts", import.meta.url), { type: "module" });
    const lock = `petri-engine-${Math.random()}`;
    const canFallBack = (): boolean => !!this.waiting && (this.isNative || this.threads > 1);
    const fallBack = (cause: string): void => {
      console.warn(`Petri runs ${this.isNative ? "in the browser" : "on one thread"}. ${cause}`);
      clearTimeout(this.loadTimer);
      worker.terminate();
      if (this.isNative) this.address = "";
      else this.threads = 1;
      this.launch();
    };
    const expectProgress = (): void => {
      clearTimeout(this.loadTimer);
      if (!canFallBack() || this.isNative) return;
      this.loadTimer = setTimeout(() => fallBack("The threads did not answer."), longSilence);
    };
    const die = (cause: string): void => {
      if (this.worker !== worker) return;
      if (canFallBack()) fallBack(cause);
      else this.listener.died(cause);
    };
    this.worker = worker;
    worker.onerror = (event): void => {
      if (canFallBack()) event.preventDefault();
      die(event.message ?? "its script could not be loaded");
    };
    worker.onmessage = ({ data }: MessageEvent<Notice>): void => {
      if (this.worker !== worker) return;
      if (data.type === "loading") {
        expectProgress();
      } else if (data.type === "failure") {
        if (canFallBack()) fallBack(data.message);
        else this.listener.hear(nativeAddress ? { ...data, message: notLetIn } : data);
      } else if (data.type === "report" && isFatal(data.problem)) {
        die(data.problem.message);
      } else {
        if (data.type === "ready") {
          clearTimeout(this.loadTimer);
          navigator.locks?.request(lock, () => die("the browser ended it")).catch(() => {});
          for (const command of this.waiting ?? []) worker.postMessage(command);
          this.waiting = undefined;
        } else if (data.type === "report" && data.id !== undefined) {
          this.unanswered.get(data.id)?.[1](data);
          this.unanswered.delete(data.id);
        }
        this.listener.hear(data);
      }
    };
    const { address, threads } = this;
    const folder = new URL("engine/", document.baseURI).href;
    worker.postMessage({ type: "load engine", address, folder, threads, lock } satisfies Command);
    expectProgress();
  }

  end(): void {
    if (!this.worker) return;
    clearTimeout(this.loadTimer);
    this.worker.terminate();
    this.worker = undefined;
    this.waiting = [];
    const problem: Problem = { subject: "fatal", message: "the engine stopped" };
    for (const [, answer] of this.unanswered.values()) answer({ problem });
    this.unanswered.clear();
  }

  /** For a request whose answer does not matter, unless it is a refusal. */
  tell(request: Request): void {
    void this.attempt(request);
  }

  /** The same, but says whether it was obeyed. */
  attempt(request: Request): Promise<boolean> {
    return new Promise((resolve) =>
      this.send(request, ({ problem }) => {
        if (problem && !isFatal(problem)) this.listener.refused(problem, request);
        resolve(!problem);
      }),
    );
  }

  ask<Type extends RequestType>(
    type: Type,
    details: Requests[Type][0] & { gzip?: boolean },
  ): Promise<Answer<Requests[Type][1]>> {
    return new Promise((resolve) =>
      this.send({ ...details, type } as Request, resolve as (answer: Answer) => void),
    );
  }

  /** Whether a request of that type is still to be answered. */
  awaits(wanted: RequestType): boolean {
    return [...this.unanswered.values()].some(([type]) => type === wanted);
  }

  private send(request: Request, onAnswer: (answer: Answer) => void): void {
    const command = { ...request, id: this.requests++ };
    this.unanswered.set(command.id, [request.type, onAnswer]);
    if (this.waiting) this.waiting.push(command);
    else this.worker?.postMessage(command);
  }

  private async keepWatch(): Promise<void> {
    for (;;) {
      await new Promise((resolve) => setTimeout(resolve, 2000));
      if (this.waiting) continue;
      const alarm = setTimeout(() => this.listener.silent(true), longSilence);
      await this.ask("ping", {});
      clearTimeout(alarm);
      this.listener.silent(false);
    }
  }
}

function isFatal(problem?: Problem): problem is Problem & { subject: "fatal" | "malformed" } {
  return problem?.subject === "fatal" || problem?.subject === "malformed";
}

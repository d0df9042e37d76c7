import type { Answer, Request } from "../message";
import type { Bytes, Start } from "../protocol";
import type { EngineLink } from "./engine-link";
import type { State, Store } from "./state";
import type { Viewfinder } from "./viewfinder";

/** What the controller offers to the parts that it owns, so that they need not import it. */
export interface Host {
  readonly store: Store;
  readonly state: State;
  readonly engine: EngineLink;
  readonly viewfinder: Viewfinder;
  /** Says whether the session obeyed. If it did not, the user is told why. */
  change(change: Request): Promise<boolean>;
  /** Erases the selection, and answers with its text. */
  cut(): Promise<Answer<string>>;
  open(start: Start): Promise<boolean>;
  pace(change: Partial<Pick<State, "playing" | "speed">>): void;
  read(blob: Blob, name: string): Promise<Bytes | undefined>;
  valueOf<Value>(asked: Promise<Answer<Value>>): Promise<Value | undefined>;
}

// What the page and its worker say to each other, besides the session's requests and reports.

import type { Request } from "../message";
import type { Report } from "../protocol";

export interface Load {
  type: "load engine";
  /** The native engine's WebSocket. If it is empty, WebAssembly is loaded from the folder. */
  address: string;
  folder: string;
  threads: number;
  lock: string;
}

/** With `gzip`, the bytes in the answer are compressed. */
export type Command = Load | (Request & { id: number; gzip?: boolean });

export type Notice =
  /** More of the engine has arrived. */
  | { type: "loading" }
  | { type: "ready" }
  | { type: "failure"; message: string }
  | { type: "connection"; isLost: boolean }
  | ({ type: "report" } & Report);

/** Hands a session a request. Its reports go to the function that it was started with. */
export type Engine = (request: Request & { id: number }) => void;

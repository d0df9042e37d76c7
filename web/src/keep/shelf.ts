// Work that is kept in the browser, in IndexedDB.

import type { Bytes, KeptMark } from "../protocol";

export interface Work {
  version: 1;
  id: string;
  savedAt: number;
  /** Whether it holds something made by hand, which is never thrown away unasked. */
  edited: boolean;
  title: string;
  generation: string;
  population: string;
  /** The latest state as a gzipped pattern file, and the view as a link has it. */
  cells: Bytes;
  view: string;

  // The first release stored none of these.

  /** What the user has called it. */
  name?: string;
  /** The start and the last changes, each gzipped too. */
  marks?: KeptMark[];
  /** A square of RGBA pixels. */
  thumbnail?: Bytes;
}

let database: Promise<IDBDatabase> | undefined;
let hasAskedToPersist = false;

function connect(): Promise<IDBDatabase> {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open("petri", 1);
    request.onupgradeneeded = (): void => {
      request.result.createObjectStore("works", { keyPath: "id" });
    };
    request.onsuccess = (): void => resolve(request.result);
    request.onerror = (): void => reject(request.error);
  });
}

type Action<Result> = (works: IDBObjectStore) => IDBRequest<Result>;

/** A connection on which anything fails is given up. */
async function attempt<Result>(mode: IDBTransactionMode, act: Action<Result>): Promise<Result> {
  database ??= connect();
  const used = database;
  try {
    const transaction = (await used).transaction("works", mode);
    const request = act(transaction.objectStore("works"));
    return await new Promise((resolve, reject) => {
      transaction.oncomplete = (): void => resolve(request.result);
      transaction.onabort = (): void => reject(transaction.error);
    });
  } catch (error) {
    if (database === used) database = undefined;
    used.then((connection) => connection.close()).catch(() => {});
    throw error;
  }
}

/** Safari drops the connection of a page in the background, so a failure gets a second try. */
function transact<Result>(mode: IDBTransactionMode, act: Action<Result>): Promise<Result> {
  return attempt(mode, act).catch(() => attempt(mode, act));
}

/** Unless asked, a browser may clear the shelf to make room, and Safari does after a week away. */
function askToPersist(): void {
  if (hasAskedToPersist) return;
  hasAskedToPersist = true;
  navigator.storage?.persist?.().catch(() => {});
}

export const shelf = {
  /** The newest first. */
  async list(): Promise<Work[]> {
    const works: Work[] = await transact("readonly", (store) => store.getAll());
    return works.filter(({ version }) => version === 1).sort((a, b) => b.savedAt - a.savedAt);
  },
  put(work: Work): Promise<unknown> {
    if (work.edited) askToPersist();
    return transact("readwrite", (store) => store.put(work));
  },
  get: (id: string): Promise<Work | undefined> => transact("readonly", (store) => store.get(id)),
  remove: (id: string): Promise<unknown> => transact("readwrite", (store) => store.delete(id)),
};

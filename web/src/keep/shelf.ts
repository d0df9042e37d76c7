// Work that is kept in the browser, in IndexedDB.

import type { Bytes } from "../protocol";

export interface Work {
  version: 1;
  id: string;
  savedAt: number;
  /** Whether it holds something made by hand, which is never thrown away unasked. */
  edited: boolean;
  title: string;
  generation: string;
  population: string;
  /** A gzipped pattern file, and the view as a link has it. */
  cells: Bytes;
  view: string;
}

let database: Promise<IDBDatabase> | undefined;

function opened(): Promise<IDBDatabase> {
  database ??= new Promise<IDBDatabase>((resolve, reject) => {
    const request = indexedDB.open("petri", 1);
    request.onupgradeneeded = (): void => {
      request.result.createObjectStore("works", { keyPath: "id" });
    };
    request.onsuccess = (): void => resolve(request.result);
    request.onerror = (): void => reject(request.error);
  }).catch((error) => {
    database = undefined;
    throw error;
  });
  return database;
}

async function transact<Result>(
  mode: IDBTransactionMode,
  act: (works: IDBObjectStore) => IDBRequest<Result>,
): Promise<Result> {
  const transaction = (await opened()).transaction("works", mode);
  const request = act(transaction.objectStore("works"));
  return new Promise((resolve, reject) => {
    transaction.oncomplete = (): void => resolve(request.result);
    transaction.onabort = (): void => reject(transaction.error);
  });
}

export const shelf = {
  /** The newest first. */
  async list(): Promise<Work[]> {
    const works: Work[] = await transact("readonly", (store) => store.getAll());
    return works.filter(({ version }) => version === 1).sort((a, b) => b.savedAt - a.savedAt);
  },
  put: (work: Work): Promise<unknown> => transact("readwrite", (store) => store.put(work)),
  remove: (id: string): Promise<unknown> => transact("readwrite", (store) => store.delete(id)),
};

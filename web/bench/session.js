/* global encode, decode: the app's own, which are put in front of the worker's script. */

import { readFileSync } from "node:fs";
import { transformWithEsbuild } from "vite";

/**
 * Runs in a worker, as the app's engine does. Gives the seconds that each work takes, at best.
 * @param {string} folder
 * @param {{start: object, generations: string, workers: number, file?: string}[]} works
 * @param {number} rounds
 * @returns {Promise<number[]>}
 */
async function timeInWorker(folder, works, rounds) {
  const factory = await import(`${folder}threads.js`);
  /** @type {(name: string) => string} */
  const locateFile = (name) => folder + name;
  const player = new (await factory.default({ helpers: 1, locateFile })).Player(768, 2);
  let id = 0;
  /** @type {(message?: Uint8Array) => void} */
  const check = (message) => {
    const problem = message && decode(message).problem;
    if (problem) throw new Error(problem.message);
  };
  /** @type {(request: object) => void} */
  const tell = (request) => check(player.obey(encode({ ...request, id: id++ })));
  const best = works.map(() => Number.POSITIVE_INFINITY);
  for (let round = 0; round < rounds; round++) {
    for (const [index, { start, generations, workers }] of works.entries()) {
      const file = start.file && new TextEncoder().encode(start.file);
      tell({ type: "open", start: { size: "8x8" } });
      tell({ type: "setThreads", count: workers });
      const beforeOpening = performance.now();
      tell({ type: "open", start: { ...start, file } });
      // A file's time includes reading it, as its peer's does.
      const began = file ? beforeOpening : performance.now();
      tell({ type: "step", by: BigInt(generations) });
      while (player.wait() === 0) check(player.turn());
      best[index] = Math.min(best[index], (performance.now() - began) / 1000);
    }
  }
  return best;
}

/**
 * @param {import("@playwright/test").Page} page
 * @param {string} url
 * @param {{start: object, generations: string, workers: number}[]} works
 * @param {number} rounds
 * @returns {Promise<number[]>}
 */
export async function timeEngine(page, url, works, rounds) {
  await page.goto(`${url}?paused=1&size=8x8`);
  const given = JSON.stringify([`${url}engine/`, works, rounds]);
  const source = readFileSync(new URL("../src/message.ts", import.meta.url), "utf8");
  const { code } = await transformWithEsbuild(source, "message.ts");
  return page.evaluate(
    (source) =>
      new Promise((resolve, reject) => {
        const script = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
        const worker = new Worker(script, { type: "module" });
        worker.onmessage = (event) => resolve(event.data);
        worker.onerror = (event) => reject(event.message);
      }),
    `${code};(${timeInWorker})(...${given}).then(postMessage, reportError);`,
  );
}

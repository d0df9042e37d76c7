// Prints, as JSON, the cells a second of the app's own engine and of the baselines, in Chromium.

import { chromium } from "@playwright/test";
import { launchOptions, serve } from "./serve.js";
import { textbook2d, textbook3d } from "./textbook.js";

/**
 * Runs in a worker, as the app's engine does.
 * @param {string} folder
 * @returns {Promise<Record<string, number>>}
 */
async function measureEngine(folder) {
  const factory = await import(`${folder}threads.js`);
  /** @type {(name: string) => string} */
  const locateFile = (name) => folder + name;
  const engine = await factory.default({ helpers: 1, locateFile });
  const session = new engine.Session();
  /** @type {[name: string, rule: string, size: string, generations: number, workers: number][]} */
  const works = [
    ["WebAssembly Life, 2048²", "Life", "2048x2048", 1000, 1],
    ["WebAssembly 4555, 256³", "4555", "256x256x256", 64, 1],
    ["WebAssembly Life, 8192²", "Life", "8192x8192", 128, 1],
    ["WebAssembly Life, 8192², two workers", "Life", "8192x8192", 128, 2],
  ];
  /** @type {Record<string, number>} */
  const best = {};
  for (let round = 0; round < 7; round++) {
    for (const [name, rule, size, generations, count] of works) {
      const opening = session.apply({ type: "open", start: { rule, size, seed: "1" } });
      session.apply({ type: "threads", count });
      const start = performance.now();
      const problem = opening ?? session.advance(generations, false);
      if (problem) throw new Error(problem.message);
      const cells = size.split("x").reduce((product, side) => product * Number(side), generations);
      best[name] = Math.max(best[name] ?? 0, (cells * 1000) / (performance.now() - start));
    }
  }
  return best;
}

const server = await serve();
const browser = await chromium.launch(launchOptions);
try {
  const page = await browser.newPage();
  await page.goto(`${server.url}?paused=1&size=8x8`);
  const script = `(${measureEngine})("${server.url}engine/").then(postMessage, reportError);`;
  const rates = await page.evaluate(
    (source) =>
      new Promise((resolve, reject) => {
        const url = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
        const worker = new Worker(url, { type: "module" });
        worker.onmessage = (event) => resolve(event.data);
        worker.onerror = (event) => reject(event.message);
      }),
    script,
  );
  for (const [name, loop, side] of [
    ["JavaScript 2D", textbook2d, 2048],
    ["JavaScript 3D", textbook3d, 256],
  ]) {
    rates[name] = Math.max(await page.evaluate(loop, side), await page.evaluate(loop, side));
  }
  console.log(JSON.stringify(rates));
} finally {
  await browser.close();
  server.stop();
}

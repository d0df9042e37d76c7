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
  const session = new (await factory.default({ helpers: 1, locateFile })).Session();
  /** @type {(request: object) => unknown} */
  const ask = (request) => {
    const { value, problem } = session.ask(request);
    if (problem) throw new Error(problem.message);
    return value;
  };
  const best = works.map(() => Number.POSITIVE_INFINITY);
  for (let round = 0; round < rounds; round++) {
    for (const [index, { start, generations, workers }] of works.entries()) {
      ask({ type: "open", start: { size: "8x8" } });
      ask({ type: "threads", count: workers });
      const beforeOpening = performance.now();
      ask({ type: "open", start });
      // A file's time includes reading it, as its peer's does.
      const began = "file" in start ? beforeOpening : performance.now();
      ask({ type: "step", by: BigInt(generations) });
      while (!ask({ type: "work", seconds: 0.02, watched: false }));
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
  return page.evaluate(
    (source) =>
      new Promise((resolve, reject) => {
        const script = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
        const worker = new Worker(script, { type: "module" });
        worker.onmessage = (event) => resolve(event.data);
        worker.onerror = (event) => reject(event.message);
      }),
    `(${timeInWorker})(...${given}).then(postMessage, reportError);`,
  );
}

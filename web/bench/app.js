// Prints, as JSON, how promptly the app answers, what it weighs, and its HashLife's times.
// The arguments are pairs of a pattern file and a power of two.

import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { chromium } from "@playwright/test";
import { measurePauses } from "./pauses.js";
import { launchOptions, serve } from "./serve.js";
import { timeEngine } from "./session.js";

/**
 * The gzipped size of each file that is fetched until the picture moves.
 * @param {import("@playwright/test").Browser} browser
 * @param {string} url
 * @returns {Promise<number>}
 */
async function measureWeight(browser, url) {
  const context = await browser.newContext();
  const fetched = new Set();
  context.on("request", (request) => fetched.add(request.url()));
  const page = await context.newPage();
  await page.goto(url);
  await page.getByLabel("Generation", { exact: true }).filter({ hasText: /[1-9]/ }).waitFor();
  const addresses = [...fetched].filter((address) => address.startsWith("http"));
  await context.close();
  let bytes = 0;
  for (const address of addresses)
    bytes += gzipSync(await (await fetch(address)).arrayBuffer()).length;
  return bytes;
}

const files = process.argv
  .slice(2)
  .flatMap((path, index, all) => (index % 2 ? [] : [[path, all[index + 1]]]));
const server = await serve();
const browser = await chromium.launch(launchOptions);
try {
  const report = { bytes: await measureWeight(browser, server.url), answers: {}, seconds: [] };
  const [novelty] = files.at(-1);
  for (const [name, query, file] of [
    ["The first soup", "seed=1"],
    ["4096² torus", "seed=1&size=4096x4096"],
    ["Unbounded 2048² soup", "seed=1&size=infinite&soup=2048x2048"],
    ["128³ torus", "seed=1&size=128x128x128&rule=3D4,7/5,8"],
    [`${basename(novelty)}, within a HashLife step`, "size=8x8", novelty],
  ]) {
    const page = await browser.newPage();
    report.answers[name] = await measurePauses(page, `${server.url}?${query}`, file);
    await page.close();
  }
  for (const [path, power] of files) {
    const file = String(path.endsWith(".gz") ? gunzipSync(readFileSync(path)) : readFileSync(path));
    const work = { start: { file }, generations: String(2n ** BigInt(power)), workers: 1 };
    const page = await browser.newPage();
    report.seconds.push(...(await timeEngine(page, server.url, [work], 3)));
    await page.close();
  }
  console.log(JSON.stringify(report));
} finally {
  await browser.close();
  server.stop();
}

// Prints, as JSON, the cells a second of the app's own engine and of the baselines, in Chromium.

import { chromium } from "@playwright/test";
import { launchOptions, serve } from "./serve.js";
import { timeEngine } from "./session.js";
import { textbook2d, textbook3d } from "./textbook.js";

/** @type {[name: string, rule: string, size: string, generations: number, workers: number][]} */
const works = [
  ["WebAssembly Life, 2048²", "Life", "2048x2048", 1000, 1],
  ["WebAssembly 4555, 256³", "4555", "256x256x256", 64, 1],
  ["WebAssembly Life, 8192²", "Life", "8192x8192", 128, 1],
  ["WebAssembly Life, 8192², two workers", "Life", "8192x8192", 128, 2],
];

const server = await serve();
const browser = await chromium.launch(launchOptions);
try {
  const page = await browser.newPage();
  const asked = works.map(([, rule, size, generations, workers]) => ({
    start: { rule, size, seed: "1" },
    generations: String(generations),
    workers,
  }));
  const seconds = await timeEngine(page, server.url, asked, 7);
  /** @type {Record<string, number>} */
  const rates = {};
  for (const [index, [name, , size, generations]] of works.entries()) {
    rates[name] =
      size.split("x").reduce((product, side) => product * Number(side), generations) /
      seconds[index];
  }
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

// Prints, as JSON, how the page on the native engine keeps up with `petri run`, and how promptly it
// pauses. Any arguments are pattern files, which are opened, played and zoomed.

import { execFileSync } from "node:child_process";
import { basename } from "node:path";
import { chromium } from "@playwright/test";
import { measurePauses } from "./pauses.js";
import { launchOptions, program, serve } from "./serve.js";

const size = "4096x4096";
// A soup of Life would settle, and then no longer be stepped in full.
const rule = "B34/S34";
const seconds = 5;

/**
 * Notes each text that an element takes while an action lasts, with its time in ms.
 * @param {import("@playwright/test").Locator} element
 * @param {() => Promise<unknown>} action
 * @returns {Promise<[time: number, text: string][]>}
 */
async function changesOf(element, action) {
  await element.evaluate((node) => {
    const changes = [];
    globalThis.changes = changes;
    new MutationObserver(() => changes.push([performance.now(), node.textContent])).observe(node, {
      characterData: true,
      childList: true,
      subtree: true,
    });
  });
  await action();
  return element.evaluate(() => globalThis.changes);
}

/**
 * Plays for a while, and gives the generations and the pictures a second that the page shows.
 * @param {import("@playwright/test").Page} page
 * @param {() => Promise<unknown>} meanwhile
 * @returns {Promise<{generations: number, pictures: number}>}
 */
async function measurePlay(page, meanwhile = () => page.waitForTimeout(1000 * seconds)) {
  const changes = await changesOf(page.getByLabel("Generation", { exact: true }), meanwhile);
  const [[began, first], [ended, last]] = [changes[0], changes.at(-1)];
  const perSecond = 1000 / (ended - began);
  return {
    generations: (Number(last) - Number(first)) * perSecond,
    pictures: (changes.length - 1) * perSecond,
  };
}

/** Runs in the page before the app does. Times each change of view until its scene arrives. */
function watchViews() {
  const asked = new Map();
  globalThis.viewDelays = [];
  globalThis.Worker = class extends Worker {
    constructor(...details) {
      super(...details);
      this.addEventListener("message", ({ data }) => {
        for (const [serial, time] of asked) {
          if (serial <= data.scene?.serial && asked.delete(serial))
            globalThis.viewDelays.push(performance.now() - time);
        }
      });
    }

    postMessage(command) {
      if (command.view) asked.set(command.view.serial, performance.now());
      super.postMessage(command);
    }
  };
}

/** @type {(generations: number) => number} */
function rateOfRun(generations) {
  const options = ["-r", rule, "--size", size, "--seed", "1", "--json"];
  const report = JSON.parse(
    execFileSync(program, ["run", ...options, "-g", String(Math.round(generations))]),
  );
  return Number(report.generation) / report.seconds;
}

const server = await serve("--native");
const browser = await chromium.launch(launchOptions);
try {
  const report = { rounds: [], files: {} };
  const torus = `${server.url}&seed=1&size=${size}&rule=${rule}`;
  let page = await browser.newPage();
  report.answers = await measurePauses(page, torus);
  // In turns, since the machine's speed drifts.
  for (let round = 0; round < 5; round++) {
    await page.keyboard.press(" ");
    const played = await measurePlay(page);
    await page.keyboard.press(" ");
    await page.waitForTimeout(3000); // The page keeps its work.
    report.rounds.push({ ...played, run: rateOfRun(played.generations * seconds) });
  }
  for (const file of process.argv.slice(2)) {
    await page.close();
    page = await browser.newPage();
    await page.addInitScript(watchViews);
    await page.goto(`${server.url}&size=8x8&paused=1`);
    await page.locator("[aria-busy=false]").waitFor();
    const chooser = page.waitForEvent("filechooser");
    await page.evaluate(() => globalThis.viewDelays.splice(0));
    await page.keyboard.press("Control+o");
    await (await chooser).setFiles(file);
    const began = performance.now();
    await page.getByLabel("Population").filter({ hasText: /\d{3}/ }).waitFor({ timeout: 120_000 });
    const opening = (performance.now() - began) / 1000;
    await page.keyboard.press(" ");
    const played = await measurePlay(page, async () => {
      for (const key of "]".repeat(20) + "[".repeat(20)) {
        await page.keyboard.press(key);
        await page.waitForTimeout(250);
      }
    });
    const zooms = await page.evaluate(() => globalThis.viewDelays.slice(-40));
    report.files[basename(file)] = { opening, zooms, ...played };
  }
  console.log(JSON.stringify(report));
} finally {
  await browser.close();
  server.stop();
}

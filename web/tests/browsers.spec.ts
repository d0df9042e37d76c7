// The app's main jobs in Firefox and WebKit.

import { writeFileSync } from "node:fs";
import { isDeepStrictEqual } from "node:util";
import { expect } from "@playwright/test";
import { serve } from "../bench/serve.js";
import { glance, look } from "./pixels";
import { test as base, commandLine } from "./support";
import { startDriver } from "./webdriver";

const test = base.extend({
  driver: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from here.
    async ({}, use, { project }) => {
      const driver = await startDriver(project.name);
      await use(driver);
      driver.stop();
    },
    { scope: "worker" },
  ],
  remote: async ({ driver }, use, info) => {
    const remote = await driver.open();
    await use(remote);
    try {
      writeFileSync(info.outputPath("last.png"), await remote.screenshot());
    } finally {
      await remote.close();
    }
  },
});

const shows = (remote, label, text) => expect.poll(() => remote.read(label)).toBe(text);
const reaches = (remote, generation) =>
  expect.poll(async () => Number(await remote.read("Generation"))).toBeGreaterThan(generation);

async function open(remote, url) {
  await remote.goto(url);
  await remote.find("//main[@aria-busy='false']");
}

/** Where a flat view of 20 by 20 is, once it has reached the middle of the window. */
async function centredGrid(remote) {
  let grid = {};
  // A panel may just have closed. The solid view, which may still be showing, has no black margin.
  await expect(async () => {
    const { left, top, cell } = await look(remote, 20, 20);
    const width = await remote.evaluate(() => innerWidth);
    expect(left).toBeGreaterThan(0);
    expect(cell).toBeGreaterThan(5);
    expect(Math.abs(left + 10 * cell - width / 2)).toBeLessThan(2);
    grid = { left, top, cell };
  }).toPass({ timeout: 20_000 });
  return grid;
}

/** Draws six cells in a row. */
async function drawSix(remote) {
  // The view is centred at once and refitted when the engine answers, which may be after the grid
  // was measured. A stroke is taken back if the grid has moved since.
  for (;;) {
    const grid = await centredGrid(remote);
    const at = (x, y) => [grid.left + (x + 0.5) * grid.cell, grid.top + (y + 0.5) * grid.cell];
    await remote.drag(at(2, 9), at(7, 9));
    await expect.poll(async () => (await look(remote, 20, 20)).live).not.toHaveLength(0);
    if (isDeepStrictEqual(await centredGrid(remote), grid)) break;
    await remote.press("Undo");
    await expect.poll(async () => (await look(remote, 20, 20)).live).toHaveLength(0);
  }
  await shows(remote, "Population", "6");
  await expect
    .poll(async () => (await look(remote, 20, 20)).live.join(" "))
    .toBe("2,9 3,9 4,9 5,9 6,9 7,9");
}

for (const [space, rule, size] of [
  ["2D", "B3/S23", "600x500"],
  ["3D", "3D4,7/5,8", "16x16x16"],
]) {
  test(`plays in ${space}, with the command line's cells`, async ({ remote, origin }) => {
    await open(remote, `${origin}?rule=${rule}&size=${size}&seed=3`);
    await reaches(remote, 3);
    await expect.poll(async () => (await glance(remote)).lit).toBeGreaterThan(1000);
    const { digest } = await glance(remote);
    await expect.poll(async () => (await glance(remote)).digest).not.toBe(digest);
    await remote.press("Pause");
    await expect(async () => {
      const generation = await remote.read("Generation");
      const report = commandLine(
        "--json",
        "-r",
        rule,
        "--size",
        size,
        "--seed=3",
        "-g",
        generation,
      );
      expect(await remote.read("Population")).toBe(JSON.parse(report).population);
    }).toPass({ timeout: 20_000 });
  });
}

for (const [space, query] of [
  ["2D", "size=20x20"],
  ["3D", "rule=4555&size=20x20x20"],
]) {
  test(`draws in ${space}, keeps the work and opens its link`, async ({ remote, origin }) => {
    await open(remote, `${origin}?${query}&fill=0&paused=1`);
    if (space === "3D") {
      await remote.press("View");
      await remote.press("One slice, to draw in");
      await remote.press("Close");
    }
    await drawSix(remote);
    await remote.press("Kept");
    await remote.find("//p[contains(., '6 cells')]");
    await remote.press("Share");
    await remote.press("Copy a link");
    await remote.find("//p[.='Link copied']");
    const link = await remote.read("Link");

    await open(remote, `${origin}?pattern=beacon&paused=1`);
    await remote.press("Restore");
    await expect.poll(async () => (await look(remote, 20, 20)).live).toHaveLength(6);

    await open(remote, link);
    await shows(remote, "Population", "6");
    await expect.poll(async () => (await look(remote, 20, 20)).live[0]).toBe("2,9");
  });
}

test("draws cubes", async ({ remote, origin }) => {
  await open(remote, `${origin}?rule=4555&size=8x8x8&seed=3&paused=1`);
  await expect.poll(async () => (await glance(remote)).lit).toBeGreaterThan(1000);
  const particles = await glance(remote);
  await remote.press("View");
  await remote.call("POST", `${await remote.find("//option[.='Cubes']")}/click`, {});
  await remote.press("Close");
  await expect.poll(async () => (await glance(remote)).lit).toBeGreaterThan(1.2 * particles.lit);
});

test("a second engine identifies a pattern", async ({ remote, origin }) => {
  await open(remote, `${origin}?pattern=pulsar&paused=1`);
  await remote.press("Find");
  await remote.press("Identify the pattern");
  await expect
    .poll(() => remote.evaluate(() => document.body.textContent))
    .toContain("xp3_co9nas0san9oczgoldlo0oldlogz1047210127401");
});

test("the engine's refusal is shown, and it plays on", async ({ remote, origin }) => {
  await open(remote, `${origin}?pattern=acron`);
  await remote.find("//*[@role='alert'][contains(., 'acorn')]");
  await reaches(remote, 3);
});

test("one script tag embeds a view", async ({ remote, origin }) => {
  const page = test.info().outputPath("blog.html");
  writeFileSync(
    page,
    `<script src="${origin}petri-view.js"></script><petri-view pattern="glider"></petri-view>`,
  );
  await remote.goto(`file://${page}`);
  const read = () =>
    remote.evaluate(() => {
      const { generation, population } = document.querySelector("petri-view");
      return generation > 2 ? Number(population) : 0;
    });
  await expect.poll(read).toBe(5);
});

test("the native engine plays, and identifies in a second session", async ({ remote }) => {
  const server = await serve("--native");
  try {
    await open(remote, `${server.url}&pattern=pulsar`);
    await remote.find("//h1[contains(., 'native')]");
    await reaches(remote, 3);
    await remote.press("Find");
    await remote.press("Identify the pattern");
    await remote.find("//dd[.='oscillator']");
  } finally {
    server.stop();
  }
});

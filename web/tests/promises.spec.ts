// What the first release offered, and what it stored. Add to this file, and change nothing.

import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { commandLine, test } from "./support";

const file = (path) => new URL(`../../${path}`, import.meta.url);
const sample = (name) => readFileSync(file(`tests/promises/samples/${name}`), "utf8");
const [acornLink, gliderLink] = sample("links.txt").split("\n");

async function viewOf(app) {
  await app.panel("Share");
  await app.press("Copy a link");
  const link = await app.page.getByLabel("Link", { exact: true }).inputValue();
  await app.press("Close");
  return link.match(/&(at=.*)&cells/)[1];
}

async function expectTheAcorn(app) {
  await expect(app.generation).toHaveText("1000");
  await app.goTo("5206");
  await expect(app.generation).toHaveText("5206");
  await expect(app.population).toHaveText("633");
}

test("every parameter of a query gives the command line's cells", async ({ app }) => {
  const query = "rule=B36/S23&size=40x30&edges=dead&fill=0.3&seed=7&soup=20x10";
  await app.open(`${query}&paused=1`);
  expect(await app.saved()).toBe(
    commandLine(...query.split("&").map((pair) => `--${pair}`), "-o-"),
  );
  await app.open("pattern=pulsar&paused=1");
  await expect(app.population).toHaveText("48");
});

test("a stored 2D link opens with its view", async ({ app }) => {
  await app.open(acornLink.slice(1));
  expect(acornLink).toContain(`&${await viewOf(app)}&cells`);
  await app.press("More tools");
  await expectTheAcorn(app);
});

test("a stored 3D link opens with its view", async ({ app }) => {
  await app.open(gliderLink.slice(1));
  await expect(app.population).toHaveText("10");
  expect(await app.saved()).toContain("grid=12x10x8 edges=dead");
  expect(gliderLink).toContain((await viewOf(app)).match(/&follow.*/)[0]);
});

test("stored work and preferences come back", async ({ app, page, origin }) => {
  await page.goto(`${origin}icon.svg`);
  await page.evaluate(
    async ({ preferences, work }) => {
      localStorage.setItem("petri.preferences", preferences);
      const cells = Uint8Array.from(atob(work.cells), (byte) => byte.charCodeAt(0));
      const request = indexedDB.open("petri", 1);
      request.onupgradeneeded = () =>
        request.result.createObjectStore("works", { keyPath: "id" }).put({ ...work, cells });
      await new Promise((resolve) => request.addEventListener("success", resolve));
      request.result.close();
    },
    JSON.parse(sample("browser.json")),
  );
  await app.open("paused=1");
  await app.press("Restore");
  await expectTheAcorn(app);
  await app.panel("View");
  await expect(page.getByLabel("Theme", { exact: true })).toHaveValue("light");
});

test("the npm package keeps its names", async ({ page }) => {
  const { Universe, PetriError } = await import(file("build/npm/index.js").href);
  const start = { rule: "B3/S23", size: "8x8", edges: "dead", fill: 0, seed: 1, soup: "2x2" };
  const universe = await Universe.open(start);
  const box = { first: [0, 0], size: [2, 2] };
  universe.put(box, [1, 1, 1, 0]);
  universe.set([1, 1], universe.get([0, 0]));
  expect([...universe.step(2).cells(box)]).toEqual([1, 1, 1, 1]);
  const { generation, population, bounds, rule, dimensions } = universe;
  expect([generation, population, bounds.min, bounds.max, rule, dimensions]).toEqual([
    2n,
    4n,
    [0n, 0n],
    [1n, 1n],
    "B3/S23:P8,8",
    2,
  ]);
  const twin = await Universe.open({ file: universe.write("rle") });
  expect(twin.identify()).toMatchObject({
    kind: "still-life",
    apgcode: "xs4_33",
    name: "block",
    speed: "",
    period: 1,
  });
  const gif = universe.render("gif", {
    generations: 2,
    from: 1,
    step: 1,
    width: 40,
    height: 30,
    scale: 4,
    fps: 5,
    yaw: 0,
    pitch: 0,
    spin: 0,
    plain: true,
    theme: "light",
  });
  expect([gif[6], gif[8]]).toEqual([40, 30]);
  universe.dispose();
  expect(() => universe.step()).toThrow(PetriError);

  await page.addScriptTag({ path: file("build/npm/petri-view.js").pathname });
  const attributes = await page.evaluate(() => customElements.get("petri-view").observedAttributes);
  expect(attributes).toEqual(
    expect.arrayContaining("pattern rule size edges fill seed soup src theme paused".split(" ")),
  );
});

// What the second release added.

test("noise comes from a query or a stored link", async ({ app }) => {
  const cellsOf = (rle) => rle.replace(/^#.*\n/gm, "");
  const query = "size=24x24&seed=5&noise=0.01&updateRate=0.9&paused=1";
  for (const address of [query, sample("noisy-link.txt").trim().slice(1)]) {
    await app.page.goto("about:blank");
    await app.open(address);
    if (address === query) await app.press("More tools");
    await app.goTo("40");
    await expect(app.generation).toHaveText("40");
    expect(cellsOf(await app.saved())).toBe(cellsOf(sample("noisy-at-40.rle")));
  }
});

test("stored work keeps its name and its time line", async ({ app, page, origin }) => {
  await page.goto(`${origin}icon.svg`);
  await page.evaluate(async (text) => {
    const { work } = JSON.parse(text, (_, value) => {
      if (value?.base64) return Uint8Array.from(atob(value.base64), (byte) => byte.charCodeAt(0));
      return value?.bigint ? BigInt(value.bigint) : value;
    });
    const request = indexedDB.open("petri", 1);
    request.onupgradeneeded = () =>
      request.result.createObjectStore("works", { keyPath: "id" }).put(work);
    await new Promise((resolve) => request.addEventListener("success", resolve));
    request.result.close();
  }, sample("browser-with-marks.json"));
  await app.open("paused=1");
  for (const [state, generation, population] of [
    ["Last edit", "2", "6"],
    ["Start", "0", "3"],
  ]) {
    await app.panel("Kept");
    const work = page.getByRole("listitem").first();
    await expect(work.getByRole("textbox")).toHaveValue("Two blinkers");
    await work.getByRole("button", { name: state }).click();
    await expect(app.generation).toHaveText(generation);
    await expect(app.population).toHaveText(population);
  }
});

test("the npm package keeps its later names", async ({ page }) => {
  const { Universe, census, explore, stepMany, sweep } = await import(
    file("build/npm/index.js").href
  );
  const row = await Universe.open({ file: "0,0\n1,0\n2,0", format: "points" });
  const column = await Universe.fromCells(
    [
      [1, -1],
      [1, 0],
      [1, 1],
    ],
    { rule: "Life" },
  );
  const turned = row.copy().rotated(90, "z").flipped("x").moved([1, -1]);
  const middle = row.cropped({ first: [1, 0], size: [1, 1] });
  expect([turned.sameCells(column), row.and(column).sameCells(middle)]).toEqual([true, true]);
  expect(row.or(column).subtract(middle).sameCells(row.xor(column))).toBe(true);
  expect([row.objects()[0].name, row.find(column).length, row.particles().length]).toEqual([
    "blinker",
    1,
    12,
  ]);
  expect([row.identify(10).period, row.history(2, 2).states.length]).toEqual([2, 6]);
  expect([row.measure(2, 1).rows[1].births, row.settle(10).period]).toEqual([2n, 2]);
  middle.paste(row, [0, 5], "or");
  const look = {
    theme: "#fff,#000",
    colour: "neighbours",
    particles: false,
    cut: [0, 0, 0],
    slice: false,
  };
  const view = { first: [0, 0], size: [8, 8] };
  const shot = {
    ...look,
    view,
    transparent: true,
    sheet: true,
    columns: 2,
    base: false,
    loose: false,
  };
  expect(new TextDecoder().decode(middle.render("svg", shot))).toContain("<svg");
  for (const medium of ["glb", "gltf"]) expect(middle.render(medium).length).toBeGreaterThan(0);

  const chances = { size: "8x8", edges: "wrap", fill: 0, noise: 1, updateRate: 1, seed: 1 };
  const noisy = (await Universe.open(chances)).step();
  expect([noisy.population, noisy.seed]).toEqual([64n, 1n]);
  const { rows, plot } = await sweep({ ...chances, rule: "Life", seeds: 1, generations: 1 });
  expect([rows[0].density, plot.includes("<svg")]).toEqual([1, true]);
  const grid = { size: [3, 3], rule: "Life", generations: 1 };
  expect((await stepMany([1, 1, 1, 0, 0, 0, 0, 0, 0], grid)).join("")).toBe("111111111");
  const soups = { rule: "Life", symmetry: "C1", seed: 1, side: 16, fill: 0.5 };
  expect((await census(5, soups)).soups).toBe(5);
  expect((await census(5, { catagolue: "k_test" })).root).toBe("k_test");
  expect((await explore("B3/S", { dimensions: 2, seed: 1 }))[0].behaviour).toBe("dies");

  await page.addScriptTag({ path: file("build/npm/petri-view.js").pathname });
  const attributes = await page.evaluate(() => customElements.get("petri-view").observedAttributes);
  expect(attributes).toContain("noise");
  expect(attributes).toContain("update-rate");
});

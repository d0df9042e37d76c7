import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { test as base, expect } from "@playwright/test";
import { buildFolder } from "../folders.js";
import { commandLine } from "./support";

const built = (name) => pathToFileURL(`${buildFolder}/npm/${name}`);

/** Shows some HTML on a page whose script comes from another origin. */
const test = base.extend({
  show: async ({ page }, use) => {
    const files = {
      "/index.js": readFileSync(built("index.js")),
      "/view.js": readFileSync(built("petri-view.js")),
      "/row.gz": gzipSync("5o!"),
    };
    const server = createServer(({ url }, response) => {
      response.writeHead(url in files ? 200 : 404, {
        "content-type": url.endsWith(".js") ? "text/javascript" : "text/html",
      });
      response.end(files[url]);
    }).listen(0, "127.0.0.1");
    await once(server, "listening");
    const { port } = server.address();
    await use((html) => {
      files["/"] = `<!doctype html><script src="http://localhost:${port}/view.js"></script>${html}`;
      return page.goto(`http://127.0.0.1:${port}/`);
    });
    server.close();
  },
});

const read = (page, field) =>
  page.$$eval("petri-view", (views, field) => views.map((view) => Number(view[field])), field);

test("the engine runs in Node", async () => {
  const { Universe, PetriError } = await import(built("index.js").href);
  const glider = await Universe.open({ pattern: "glider" });
  expect(glider.identify()).toMatchObject({ kind: "spaceship", period: 4 });
  expect(glider.step(2n ** 102n).bounds.min).toEqual([2n ** 100n, 2n ** 100n]);
  const soup = await Universe.open({ rule: "445", size: "9x8x7", seed: 3 });
  expect(soup.step(2).write()).toBe(commandLine("-r445", "--size=9x8x7", "--seed=3", "-g2", "-o-"));
  soup.set([1, 2, 3], 4);
  expect(soup.get([1, 2, 3])).toBe(4);
  expect(() => soup.set([1, 2, 3], 256)).toThrow(PetriError);
  expect(() => soup.set([9, 0, 0], 1)).toThrow("within the grid");
  expect(() => soup.step(1e30)).toThrow("not exact");
  await expect(Universe.open({ pattern: "acron" })).rejects.toThrow("acorn");
  soup.dispose();
  expect(() => soup.population).toThrow("disposed");
});

test("patterns are values, and experiments run, in Node", async () => {
  const { Universe, stepMany, sweep, explore, census } = await import(built("index.js").href);
  const row = await Universe.open({ file: "3o!" });
  const column = await Universe.fromCells([0, 1, 2].map((y) => [0, y]));
  expect([...row.particles()]).toEqual([0, 0, 0, 1, 1, 0, 0, 2, 2, 0, 0, 1]);
  expect(row.rotated(90).sameCells(column)).toBe(true);
  expect(row.flipped("x").moved([2, 0]).sameCells(row)).toBe(true);
  expect(
    [row.or(column), row.and(column), row.xor(column), row.subtract(column)].map(
      (universe) => universe.population,
    ),
  ).toEqual([5n, 1n, 4n, 2n]);
  expect(row.cropped({ first: [1, 0], size: [9, 9] }).population).toBe(2n);
  row.paste(column, [10, 0]);
  expect(row.objects().map(({ name }) => name)).toEqual(["blinker", "blinker"]);
  expect(row.find(column)).toEqual(row.objects());
  expect(column.history(1).states.join("")).toBe("010010010000111000");
  expect(column.measure(1).rows[1]).toMatchObject({ births: 2n, deaths: 2n });
  expect(column.settle()).toEqual({ settledAt: 1n, period: 2 });
  expect(new TextDecoder().decode(row.render("svg", { sheet: true }))).toContain("gen 11");
  expect(() => row.rotated(45)).toThrow("multiple of 90");

  const noisy = await Universe.open({ size: "70x50", seed: 3, noise: 0.3, updateRate: 0.9 });
  expect(noisy.copy().step(9).write()).toBe(
    commandLine("--size=70x50", "--seed=3", "--noise=0.3", "--update-rate=0.9", "-g9", "-o-"),
  );
  const grid = [..."0000000100001000010000000"].map(Number);
  expect((await stepMany([...grid, ...grid], { size: [5, 5] })).join("")).toBe(
    "0000000000011100000000000".repeat(2),
  );
  const { rows, plot } = await sweep({ size: "16x16", fill: [0, 1], seeds: 2 });
  expect(rows.map(({ settledAt }) => settledAt)).toEqual([0n, 0n, 1n, 1n]);
  expect(plot).toContain("Initial density");
  expect(await explore("Life", { seed: 1 })).toMatchObject([{ behaviour: "lively" }]);
  const { objects } = await census(200, { seed: 1 });
  expect(
    objects
      .slice(0, 3)
      .map(({ name }) => name)
      .sort(),
  ).toEqual(["beehive", "blinker", "block"]);
  await expect(census(1, { fill: 0.305 })).rejects.toThrow("whole percentage");
  const acorn = await Universe.open({ pattern: "acorn" });
  expect([acorn.identify(10).kind, acorn.identify().kind]).toEqual(["unknown", "settles"]);
  expect(() => acorn.write("npy")).toThrow("not text");
  await expect(Universe.open("acorn")).rejects.toThrow("options");
  const blinker = await Universe.open({ file: "3o!" });
  expect(blinker.history(4, 2).states.join("")).toBe("111".repeat(3));
});

test("the engine runs in a page", async ({ page, show }) => {
  await show("");
  const population = await page.evaluate(async () => {
    const { Universe } = await import("/index.js");
    return (await Universe.open({ pattern: "acorn" })).step(5206).population;
  });
  expect(population).toBe(633n);
});

test("twenty views share one engine, and sleep out of sight", async ({ page, show }) => {
  const view = '<petri-view pattern="glider" speed="30" style="width: 90px"></petri-view>';
  await show(`${view.repeat(10)}<div style="height: 3000px"></div>${view.repeat(10)}`);
  const min = async (from) => Math.min(...(await read(page, "generation")).slice(from, from + 10));
  await expect.poll(() => min(0)).toBeGreaterThan(5);
  expect((await read(page, "generation")).slice(10)).toEqual(Array(10).fill(0));
  await page.evaluate(() => scrollTo(0, 9999));
  await expect.poll(() => min(10)).toBeGreaterThan(5);
  const asleep = (await read(page, "generation")).slice(0, 10);
  await expect.poll(() => min(10)).toBeGreaterThan(60);
  expect((await read(page, "generation")).slice(0, 10)).toEqual(asleep);
  expect(page.workers()).toHaveLength(1);
  const brightest = await page.$eval("petri-view:last-child", ({ shadowRoot }) => {
    const { data } = shadowRoot.querySelector("canvas").getContext("2d").getImageData(0, 0, 90, 90);
    return Math.max(...data.filter((_, index) => index % 4 === 1));
  });
  expect(brightest, "the glider is still in the frame").toBeGreaterThan(200);
});

test("a view takes text and files, pauses, and says what is wrong", async ({ page, show }) => {
  await show(`<petri-view paused>
      x = 3, y = 1
      3o!
    </petri-view><petri-view src="row.gz" paused></petri-view>
    <petri-view pattern="<b>bad"></petri-view><petri-view src="none.rle"></petri-view>`);
  await expect.poll(() => read(page, "population")).toEqual([3, 5, 0, 0]);
  await expect(page.getByRole("alert")).toContainText([
    "<b>bad",
    "none.rle: the server answered 404",
  ]);
  await page.getByRole("button", { name: "Play" }).first().click();
  await expect.poll(async () => (await read(page, "generation"))[0]).toBeGreaterThan(3);
  expect((await read(page, "generation"))[1]).toBe(0);
  await page.$eval("[pattern]", (view) => view.setAttribute("pattern", "beehive"));
  await expect.poll(async () => (await read(page, "population"))[2]).toBe(6);
  await expect(page.getByRole("alert")).toHaveCount(1);
});

test("a view takes an update rate", async ({ page, show }) => {
  // In Life a full grid dies at once. At this rate most of it outlives the first generations.
  await show('<petri-view size="64x64" fill="1" update-rate="0.001" seed="1"></petri-view>');
  await expect.poll(async () => (await read(page, "generation"))[0]).toBeGreaterThan(1);
  const [population] = await read(page, "population");
  expect(population).toBeGreaterThan(2048);
  expect(population).toBeLessThan(4096);
});

test("a view waits for a visitor who wants less motion", async ({ page, show }) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  await show('<petri-view pattern="beehive"></petri-view>');
  await expect.poll(() => read(page, "population")).toEqual([6]);
  await expect(page.getByRole("button", { name: "Play" })).toHaveText("▶");
});

test("a page that was written for LifeViewer plays its patterns", async ({ page, show }) => {
  const viewer = (script) =>
    `<div class="rle"><code>x = 3, y = 3<br>bo$2bo$3o!<br>[[ ${script} ]]</code>` +
    '<canvas width="240" height="200"></canvas></div>';
  await show(
    `<meta name="LifeViewer" content="rle code">${viewer('AUTOSTART GPS 60 STOP 9 GRID "Hello"')}` +
      viewer('THEME Book ZOOM 16 LABEL 1 -2 16 "A label" PASTE 2o$2o! 4 3'),
  );
  await expect.poll(() => read(page, "population")).toEqual([5, 9]);
  await expect.poll(() => read(page, "paused")).toEqual([1, 1]);
  expect(await read(page, "generation")).toEqual([9, 0]);
  await page.screenshot({ path: test.info().outputPath("viewers.png") });
});

import { expect } from "@playwright/test";
import { serve } from "../bench/serve.js";
import { cellsFromCommandLine, commandLine, test } from "./support";

const soup = "size=40x30&seed=7&fill=0.3&paused=1";
const soupAt = (generation) =>
  cellsFromCommandLine(40, 30, "--seed", "7", "--fill", "0.3", "-g", generation);

async function expectSoupShown(app) {
  await app.open(soup);
  expect((await app.look(40, 30)).live).toEqual(soupAt(0));
  await app.step(3);
  expect((await app.look(40, 30)).live).toEqual(soupAt(3));
  await expect(app.population).toHaveText(String(soupAt(3).length));
}

test("opens on a living soup, and turning keeps its cells @phone", async ({ app, page }) => {
  await app.open("");
  await app.reaches(5);
  await app.press("Pause");
  await app.press("Randomise");
  await expect(app.generation).toHaveText("0");
  const population = await app.population.textContent();
  const { width, height } = page.viewportSize();
  expect((await app.glance()).lit).toBeGreaterThan((width * height) / 4);
  await app.press("Settings");
  const size = await page.getByLabel("Size").inputValue();
  await page.setViewportSize({ width: height, height: width });
  await app.step(0);
  await expect(page.getByLabel("Size")).toHaveValue(size);
  await expect(app.population).toHaveText(population);
  await app.press("Randomise");
  await expect(page.getByLabel("Size")).not.toHaveValue(size);
});

test("shows the cells that the command line gives @phone", ({ app }) => expectSoupShown(app));

test.describe("with no service worker", () => {
  test.use({ serviceWorkers: "block" });
  test("runs on one worker without isolation headers @wasm", async ({ app, page }) => {
    await page.route(/\?size/, async (route) => {
      await route.fulfill({ body: await (await route.fetch()).body(), contentType: "text/html" });
    });
    await expectSoupShown(app);
    await app.press("Settings");
    await expect(page.getByLabel("Workers")).toBeDisabled();
  });
});

test("without WebGL2, 2D still shows and 3D says why not", async ({ app, page }) => {
  await page.addInitScript(() => {
    const original = HTMLCanvasElement.prototype.getContext;
    HTMLCanvasElement.prototype.getContext = function (kind, options) {
      return kind === "webgl2" ? null : original.call(this, kind, options);
    };
  });
  await expectSoupShown(app);
  await app.press("3D");
  await expect(page.getByRole("alert")).toContainText("WebGL2");
});

test("draws and erases a fast stroke with no gaps @phone", async ({ app, page }) => {
  await app.open("size=20x20&fill=0&paused=1");
  const { left, top, cell } = await app.look(20, 20);
  const at = (index) => [left + (index + 0.5) * cell, top + (index + 0.5) * cell];
  await app.drag(at(2), at(17));
  await expect(app.population).toHaveText("16");
  await app.press("Erase");
  await app.drag(at(17), at(5));
  await expect(app.population).toHaveText("3");
  expect((await app.look(20, 20)).live).toEqual(["2,2", "3,3", "4,4"]);
  expect(await page.evaluate(() => scrollY + visualViewport.offsetTop)).toBe(0);
  await app.press("Clear");
  await expect(app.population).toHaveText("0");
});

test("colours follow generations", async ({ app }) => {
  await app.open("size=8x8&soup=2x2&fill=1&paused=1");
  const colour = async () => (await app.look(8, 8)).colours["3,3"];
  expect(await colour()).toEqual([0x39, 0xff, 0x78]);
  await app.step(10);
  expect(await colour()).toEqual([29, 218, 90]);
  await app.step(10);
  expect(await colour()).toEqual([0x00, 0xb4, 0x3c]);
});

test("each state has a colour of its own", async ({ app }) => {
  await app.open("rule=//5&size=8x8&fill=1&paused=1");
  const seen = new Set();
  for (let state = 0; state < 5; state++, await app.step(1)) {
    seen.add(String((await app.look(8, 8)).colours["0,0"]));
  }
  expect(seen.size).toBe(5);
});

test("patterns are one tap away, and so is help @phone", async ({ app, page }) => {
  await app.open("paused=1");
  for (const [name, population] of Object.entries({
    Glider: "5",
    Pulsar: "48",
    "Gosper gun": "36",
  })) {
    await app.press(name);
    await expect(app.population).toHaveText(population);
  }
  await app.press("Help");
  await expect(page.getByRole("listitem")).toHaveCount(4);
});

test("at full speed on every worker it stays exact and shows its rate", async ({ app, page }) => {
  await app.open("size=1500x1500&seed=1");
  await page.getByLabel("Speed").press("End");
  await app.press("Settings");
  await expect(page.getByLabel("Rate")).toContainText("cell/s");
  await app.reaches(500);
  await app.press("Pause");
  // A soup that has settled skips so far ahead that the counter rounds its generation.
  const [, generation] = (await app.saved()).match(/Gen=(\d+)/);
  const report = commandLine("--size", "1500x1500", "--seed", "1", "-g", generation, "--json");
  await expect(app.population).toHaveText(JSON.parse(report).population);
});

test("a bad rule or size gets a message and changes nothing", async ({ app, page }) => {
  await app.open(soup);
  await app.press("Settings");
  for (const [label, text, message] of [
    ["Rule", "B39/S23", /column 3/],
    ["Rule", "<b>x</b>", /<b>x<\/b>/],
    ["Size", "40x", /height/],
    ["Size", "900000x900000", /up to/],
  ]) {
    await app.type(label, text);
    await expect(page.getByLabel(label, { exact: true })).toHaveAccessibleDescription(message);
  }
  await app.step(0);
  expect((await app.look(40, 30)).live).toEqual(soupAt(0));
});

test("a bad link gets a message and a soup", async ({ app, page }) => {
  for (const [query, message] of Object.entries({
    "pattern=glidr": "glider",
    "fill=7": "0 to 1",
  })) {
    await app.open(query);
    await expect(page.getByRole("alert")).toContainText(message);
    await app.reaches(1);
  }
});

test("a pattern with no size plays in unbounded space", async ({ app, page }) => {
  await app.open("pattern=gosper-gun");
  await page.getByLabel("Speed").press("End");
  await expect.poll(async () => (await app.generation.textContent()).length).toBeGreaterThan(6);
  await app.press("Pause");
  await app.press("Settings");
  await expect(page.getByLabel("Size")).toHaveValue("infinite");
  expect((await app.glance()).lit).toBeGreaterThan(1000);
  for (const rule of ["", "&rule=4555"]) {
    await app.open(`size=infinite&seed=2&paused=1${rule}`);
    await app.step(9);
    const options = rule ? ["-r", "4555"] : [];
    const report = commandLine(...options, "--seed", "2", "-g", "9", "--json");
    await expect(app.population).toHaveText(JSON.parse(report).population);
  }
});

test("opens the file given to serve", async ({ app, page, serveOptions }) => {
  const file = test.info().outputPath("acorn.rle");
  commandLine("acorn", "-o", file);
  const server = await serve(file, ...serveOptions);
  try {
    await page.goto(`${server.url}&paused=1`);
    await expect(app.population).toHaveText("7");
  } finally {
    server.stop();
  }
});

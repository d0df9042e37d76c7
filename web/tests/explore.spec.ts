import { expect } from "@playwright/test";
import { commandLine, test } from "./support";

const populationAt = (generation, ...start) =>
  JSON.parse(commandLine(...start, "-g", generation, "--json")).population;

test("zooms from one cell to 2^60, pans, and fits @phone", async ({ app, page, hasTouch }) => {
  await app.open("pattern=pulsar&paused=1");
  await app.press("More tools");
  const position = page.getByLabel("Position");
  await expect(page.locator(".rulers text").first()).toBeAttached();
  const { lit } = await app.glance();
  if (hasTouch)
    await app.touch(
      [
        [45, 300],
        [170, 300],
      ],
      [
        [345, 300],
        [220, 300],
      ],
    );
  else await page.mouse.move(500, 300).then(() => page.mouse.wheel(0, 600));
  await expect.poll(async () => (await app.glance()).lit).toBeLessThan(lit / 4);
  for (let i = 0; i < 62; i++) await page.keyboard.press("[");
  await expect(position).toContainText(/^[12]\.\d\de18 across/);
  await expect.poll(async () => (await app.glance()).lit).toBeGreaterThan(0);
  for (let i = 0; i < 62; i++) await page.keyboard.press("]");
  await expect(position).toContainText(/^1 across/);
  await app.press("Fit");
  await expect.poll(async () => (await app.glance()).lit).toBeGreaterThan(lit);
  await app.press("Move");
  await app.repaints(() => app.drag([100, 300], [300, 330]));
  await expect(app.population).toHaveText("48");
  for (let i = 0; i < 25; i++) await page.keyboard.press("ArrowLeft");
  await expect.poll(async () => (await app.glance()).lit).toBe(0);
});

test("goes to a generation, steps back and rewinds @phone", async ({ app, page }) => {
  await app.open("pattern=acorn&paused=1");
  await app.press("More tools");
  await app.goTo("5,206");
  await expect(app.population).toHaveText("633");
  await expect(page.getByRole("figure")).toContainText("Most cells: 1057");
  await app.press("Step back");
  await expect(app.generation).toHaveText("5205");
  await expect(app.population).toHaveText(populationAt(5205, "acorn"));
  await app.goTo("1000");
  await expect(app.population).toHaveText(populationAt(1000, "acorn"));
  await page.getByLabel("Time line").press("End");
  await expect(app.generation).toHaveText("5206");
  const { x, y, width, height } = await page.getByLabel("Time line").boundingBox();
  await app.drag([x + width - 8, y + height / 2], [x + width / 2, y + height / 2]);
  await expect(app.generation).toHaveText(/^2[56]\d\d$/);
  await expect(app.population).toHaveText(
    populationAt(await app.generation.textContent(), "acorn"),
  );
  await app.press("Undo");
  await expect(app.generation).toHaveText("5206");
  await app.goTo("soon");
  await expect(page.getByRole("alert")).toContainText("whole number");
  await app.press("Rewind");
  await expect(app.population).toHaveText("7");
});

test("follows a ship through steps of 2^48 @phone", async ({ app, page }) => {
  await app.open("pattern=lwss");
  await page.getByLabel("Speed").press("End");
  await page.getByLabel("Speed").press("ArrowLeft");
  await expect(page.getByText("Steps of 2^48")).toBeVisible();
  await expect(app.generation).toHaveText(/e(1[5-9]|[2-9]\d)/);
  await app.press("Pause");
  expect((await app.glance()).lit).toBeGreaterThan(500);
});

test("pauses in the middle of a long step, at a whole generation @phone", async ({ app }) => {
  const start = ["--soup", "600x600", "--seed", "1", "-r", "B34/S34"];
  await app.open("size=infinite&soup=600x600&seed=1&rule=B34/S34&paused=1");
  await app.press("More tools");
  await app.goTo("2^80");
  await app.reaches(0);
  await app.press("Pause");
  await app.press("Step");
  await expect(async () => {
    const [generation, population] = await app.page.locator(".counter output").allTextContents();
    expect(population).toBe(populationAt(generation, ...start));
  }).toPass();
});

test("any grid and edge can be chosen @phone", async ({ app }) => {
  await app.open("pattern=glider&paused=1");
  await app.choose("Settings", { Space: "A fixed grid", Edges: "Klein bottle, twisted top" });
  expect(await app.saved()).toContain("rule = B3/S23:K512*,512");
  await app.choose("Settings", { Space: "Unbounded" });
  expect(await app.saved()).toContain("rule = B3/S23\n");
});

test("a hexagonal rule has hexagons, which are drawn in where they are tapped @phone", async ({
  app,
  page,
}) => {
  await app.open("rule=B2/S34H&size=5x5&fill=0&paused=1");
  const { x, y, width, height } = await page.getByRole("main").boundingBox();
  await app.tap([x + width / 2, y + height / 2]);
  await expect(app.population).toHaveText("1");
  expect(await app.saved()).toContain("Pos=0,0");
  const side = Math.floor(Math.min(width / 7.5, height / (5 * 0.75 ** 0.5)));
  const { lit, rows } = await app.glance();
  // A hexagon is taller than it is wide, and fills three quarters of its box.
  expect(rows / side).toBeGreaterThan(1.05);
  expect(lit / rows / side).toBeCloseTo(0.72, 1);
});

test("themes and own colours reach the cells, and last @phone", async ({ app, page }) => {
  await app.open("size=8x8&soup=2x2&fill=1&paused=1");
  const colour = async () => (await app.look(8, 8)).colours["3,3"];
  await app.choose("View", { Theme: "Colour-blind safe" });
  await expect.poll(colour).toEqual([0xff, 0xf3, 0xb0]);
  await app.panel("View");
  await page.getByLabel("Newborn").fill("#123456");
  await expect.poll(colour).toEqual([0x12, 0x34, 0x56]);
  await app.open("size=8x8&soup=2x2&fill=1&paused=1");
  expect(await colour()).toEqual([0x12, 0x34, 0x56]);
});

test("HashLife's cells age too @phone", async ({ app }) => {
  await app.open("paused=1");
  await app.deliver("drop", "[M2]\n**$**$\n4 0 0 0 1");
  await expect(app.population).toHaveText("4");
  await expect.poll(async () => (await app.glance()).brightest).toBe(0xff);
  await app.step(20);
  expect((await app.glance()).brightest).toBe(0xb4);
});

test("tells a cell's count, fate and reason @phone", async ({ app, page }) => {
  await app.open("size=15x15&soup=3x1&fill=1&paused=1");
  await app.press("More tools");
  await app.press("Inspect");
  const at = await app.places(15);
  for (const [x, y, text] of [
    [7, 8, "Dead, with 3 live neighbours: it is born. In B3/S23, a cell is born with 3."],
    [8, 7, "Alive, with 1 live neighbour: it dies. In B3/S23, a cell survives with 2 or 3."],
  ]) {
    await app.tap(at(x, y));
    await expect(page.getByLabel("Fate")).toHaveText(text);
  }
});

test("Inspect speaks under a wide rule", async ({ app, page }) => {
  await app.open("rule=Bosco&size=31x31&soup=6x6&fill=1&paused=1");
  const at = await app.places(31);
  await page.keyboard.press("i");
  await app.tap(at(15, 15));
  await expect(page.getByLabel("Fate")).toContainText(
    "Alive, with 35 live neighbours: it survives",
  );
});

test("the library is searched, pictured and opened @phone", async ({ app, page }) => {
  await app.open("paused=1");
  await app.press("Library");
  for (const [word, title] of Object.entries({
    methuselah: "Acorn",
    guns: "Gosper glider gun",
    p30: "Gosper glider gun",
    "c/4": "Glider",
    ekstrom: "Ekström",
  })) {
    await page.getByLabel("Search the library").fill(word);
    await expect(page.getByRole("list")).toContainText(title);
    await expect(page.getByRole("list")).not.toContainText("Pulsar");
  }
  await page.getByLabel("Search the library").fill("holzwart spaceship");
  await expect(page.getByRole("listitem")).toHaveCount(1);
  await expect(page.locator(".thumbnail img")).toBeVisible();
  await page.getByRole("button", { name: /^Orion/ }).click();
  await expect(app.population).toHaveText(populationAt(0, "orion"));
  await app.choose("Settings", { Preset: "Seeds" });
  expect(await app.saved()).toContain("rule = B2/S:");
});

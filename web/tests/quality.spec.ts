import AxeBuilder from "@axe-core/playwright";
import { expect } from "@playwright/test";
import { test } from "./support";

async function expectAccessible(page) {
  const { violations } = await new AxeBuilder({ page }).analyze();
  expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([]);
  const cramped = await page.$$eval("button, input, select", (controls) =>
    controls
      .filter((control) => {
        const { width, height, left, right } = control.getBoundingClientRect();
        return width > 0 && (Math.min(width, height) < 43.5 || left < 0 || right > innerWidth);
      })
      .map((control) => control.outerHTML),
  );
  expect(cramped).toEqual([]);
}

test("every screen passes axe, with targets of 44 px @phone", async ({ app, page }) => {
  await app.open("rule=345/2/4&size=30x30&paused=1");
  await expectAccessible(page);
  for (const name of ["More tools", "Plot", "Go to a generation", "Select", "Select all"])
    await app.press(name);
  for (const Theme of ["Light", "Colour-blind safe", "Green"]) {
    await app.choose("View", { Theme });
    await expectAccessible(page);
  }
  await app.press("3D");
  for (const name of ["Library", "Find", "Settings", "View", "Share", "Kept", "Help"]) {
    await app.panel(name);
    await expectAccessible(page);
  }
});

for (const [width, height] of [
  [320, 568],
  [390, 844],
  [844, 390],
  [1440, 900],
]) {
  test(`nothing covers the cells or leaves a window of ${width}x${height} @wasm`, async ({
    app,
    page,
  }) => {
    const expectCellsInSight = async (screen) => {
      const free = await page.getByRole("main").boundingBox();
      expect(Math.min(free.width, free.height), screen).toBeGreaterThan(130);
      const astray = await page.$$eval(
        "header, .group, .sheet, .notice, .chip, :is(header, .group, .title) button",
        (parts, free) =>
          parts
            .filter((part) => {
              const { left, top, right, bottom, width } = part.getBoundingClientRect();
              const covers =
                left < free.x + free.width - 1 &&
                top < free.y + free.height - 1 &&
                bottom > free.y + 1;
              const leaves = left < 0 || top < 0 || right > innerWidth || bottom > innerHeight;
              return width > 0 && (covers || leaves);
            })
            .map((part) => part.outerHTML.slice(0, 80)),
        free,
      );
      expect(astray, screen).toEqual([]);
    };
    await page.setViewportSize({ width, height });
    await app.open("rule=445&size=12x12x12&paused=1");
    for (const name of [
      "More tools",
      "Slice",
      "Inspect",
      "Select",
      "Select all",
      "Go to a generation",
    ]) {
      await app.press(name);
      await expectCellsInSight(name);
    }
    for (const name of ["Library", "Find", "Settings", "View", "Share", "Kept", "Help"]) {
      await app.panel(name);
      await expectCellsInSight(name);
    }
  });
}

test("the lesson is offered once, and goes from one cell to the gun @phone", async ({
  app,
  page,
}) => {
  await app.open("");
  await app.press("Show me");
  for (const [population, steps, moral] of [
    ["1", 1, "It died"],
    ["3", 1, "is born"],
    ["3", 4, "for ever"],
    ["5", 8, "glider"],
    ["36", 60, "fires"],
  ]) {
    await expect(app.generation).toHaveText("0");
    await expect(app.population).toHaveText(population);
    await expectAccessible(page);
    await app.step(steps);
    await expect(page.locator(".lesson")).toContainText(moral);
    await app.press(population === "36" ? "Done" : "Next");
  }
  await app.panel("Help");
  await app.press("Learn it in five steps");
  await expect(page.locator(".lesson")).toBeVisible();
  await app.press("Randomise");
  await expect(page.locator(".lesson")).toBeHidden();
  await page.evaluate(() => indexedDB.deleteDatabase("petri"));
  await app.open("");
  await app.reaches(5);
  await expect(page.getByText("New to Life?")).toBeHidden();
});

test("reduced motion starts paused", async ({ app, page }) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  await app.open("");
  await expect(page.getByRole("button", { name: "Play" })).toBeVisible();
  await app.step(1);
  await expect(app.generation).toHaveText("1");
});

test("a lost context ends in a message and the same picture @phone", async ({ app, page }) => {
  await app.open("pattern=pulsar&paused=1");
  const before = await app.glance();
  await page.$eval("canvas", (canvas) =>
    canvas.getContext("webgl2").getExtension("WEBGL_lose_context").loseContext(),
  );
  await expect(page.getByRole("alert")).toContainText("graphics");
  await expect.poll(() => app.glance()).toEqual(before);
});

for (const [name, death] of [
  ["is ended", () => self.close()],
  ["throws", () => setTimeout(() => null.field)],
]) {
  test(`a worker that ${name} is replaced, with the last good state @phone`, async ({
    app,
    page,
  }) => {
    await app.open("pattern=pulsar&paused=1");
    await app.step(1);
    await app.panel("Kept");
    await expect(page.getByRole("button", { name: /56 cells/ })).toBeVisible();
    await page
      .workers()
      .find((worker) => worker.url().includes("assets"))
      .evaluate(death)
      .catch(() => {});
    await expect(page.getByRole("alert")).toContainText("started again, at generation 1");
    await app.step(1);
    await expect(app.population).toHaveText("72");
  });
}

test("an engine that dies in the middle of saving does not empty the kept work", async ({
  app,
  page,
}) => {
  await app.open("pattern=pulsar&paused=1");
  await page.keyboard.press("a");
  await page.keyboard.press(">");
  await app.panel("Kept");
  await expect(page.getByRole("button", { name: /48 cells/ })).toBeVisible();
  await page
    .workers()
    .find((worker) => worker.url().includes("assets"))
    .evaluate(() => {
      const obey = self.onmessage;
      self.onmessage = (event) => (event.data.type === "keep" ? self.close() : obey(event));
    });
  await app.press("Step");
  await expect(page.getByRole("alert")).toContainText("started again, at generation 0");
  await expect(app.generation).toHaveText("0");
  await app.step(2);
  await expect(page.getByRole("button", { name: /72 cells/ })).toBeVisible();
  await expect(page.getByRole("button", { name: / 0 cells/ })).toHaveCount(0);
});

test("what would exhaust memory gets a message and leaves the cells @phone", async ({
  app,
  page,
}) => {
  await app.open("pattern=pulsar&paused=1");
  await app.deliver("drop", "x = 1, y = 1\n900000000000o!");
  await expect(page.getByRole("alert")).toContainText("memory");
  await app.step(1);
  await expect(app.population).toHaveText("56");
});

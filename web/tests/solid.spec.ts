import { expect } from "@playwright/test";
import { commandLine, test } from "./support";

const population = (...options) =>
  JSON.parse(commandLine("--json", "--seed", "3", ...options)).population;

test("the default scene is alive after 1,000 generations", async ({ app, page }) => {
  await app.open("");
  await app.press("3D");
  await page.getByRole("button", { name: "4555 glider" }).waitFor();
  await page.getByLabel("Speed").press("End");
  await app.reaches(1000);
  await app.press("Pause");
  const before = await app.glance();
  expect(before.lit).toBeGreaterThan(10_000);
  await expect(async () => {
    await app.press("Step");
    await app.press("Step");
    expect((await app.glance()).digest).not.toBe(before.digest);
  }).toPass();
});

test("orbits and zooms @phone", async ({ app, page, hasTouch }) => {
  await app.open("rule=4555&size=10x10x10&seed=3&paused=1");
  const before = await app.glance();
  await app.drag([100, 300], [220, 340]);
  await expect.poll(async () => (await app.glance()).digest).not.toBe(before.digest);
  if (hasTouch) {
    await app.touch(
      [
        [40, 300],
        [160, 300],
      ],
      [
        [350, 300],
        [230, 300],
      ],
    );
  } else {
    await page.mouse.wheel(0, 900);
  }
  await expect.poll(async () => (await app.glance()).lit).toBeLessThan(before.lit / 2);
});

test("size and counts drive the engine", async ({ app, page }) => {
  await app.open("rule=4555&size=10x10x10&seed=3&paused=1");
  await expect(app.population).toHaveText(population("--size", "10x10x10"));
  await app.press("Settings");
  await app.type("Size", "12x9x8");
  await page.getByRole("group", { name: "Birth counts" }).getByText("6", { exact: true }).click();
  await expect(page.getByLabel("Rule")).toHaveValue("3D4,5/5,6");
  await app.step(2);
  await expect(app.population).toHaveText(population("--size", "12x9x8", "-r", "4556", "-g", "2"));
});

test("cubes, colours and cuts each change the picture @phone", async ({ app, page }) => {
  await app.open("rule=445&size=10x10x10&seed=3&fill=0.1&paused=1");
  await app.step(2);
  await app.repaints(() => app.choose("View", { Shape: "Cubes" }));
  for (const colouring of ["Age", "Position", "State"]) {
    await app.repaints(() => app.choose("View", { "Colour by": colouring }));
  }
  await app.panel("View");
  await page.getByLabel("Cut top").fill("100");
  await expect.poll(async () => (await app.glance()).lit).toBe(0);
});

test("a slice is drawn in with the 2D tools @phone", async ({ app }) => {
  await app.open("rule=5766&size=12x12x12&fill=0&paused=1");
  await app.press("More tools");
  await app.repaints(() => app.press("Slice"));
  const at = await app.places(12);
  await app.drag(at(3, 4), at(5, 4));
  await app.shows(12, "3,4 4,4 5,4");
  await app.press("Next layer");
  await app.shows(12, "");
  await app.drag(at(3, 4), at(5, 4));
  await expect(app.population).toHaveText("6");
  await app.press("Step");
  await app.shows(12, "4,3 4,4 4,5");
});

test("the camera follows a glider through unbounded space @phone", async ({ app }) => {
  await app.open("pattern=bays-glider-4555&paused=1");
  const { lit } = await app.glance();
  await app.press("More tools");
  await app.goTo("4e17");
  await expect(app.generation).toHaveText("4.00e17");
  await expect.poll(async () => (await app.glance()).lit / lit).toBeCloseTo(1, 0);
});

test("a million cells give up detail on a slow GPU, and still turn", async ({ app, page }) => {
  await app.open("rule=4555&size=160x160x160&fill=0.25&seed=3&paused=1");
  await expect(page.getByText("Showing less detail")).toBeVisible();
  await app.repaints(() => page.keyboard.press("ArrowLeft"));
});

test("cubes are added on the face that is tapped, and removed @phone", async ({ app, page }) => {
  await app.open("rule=5766&size=40x40x40&paused=1");
  await app.press("Add cubes");
  await app.press("Clear");
  await app.settles();
  const { x, y, width, height } = await page.getByRole("main").boundingBox();
  // At first the eye sees a cube's top, its front on the right and its side on the left.
  const unit = Math.min(width, height) / 9.3;
  const at = (right, down) => [x + width / 2 + right * unit, y + height / 2 + down * unit];
  for (const spot of [at(0, 0), at(0, -0.45), at(0.3, 0.3)]) {
    await app.tap(spot);
    await app.settles();
  }
  const cells = async () => (await app.saved()).split("\n").at(-2);
  expect(await cells()).toBe("o$o/$o!");
  await app.press("Remove cubes");
  await app.settles();
  await app.tap(at(0, -1));
  await expect(app.population).toHaveText("2");
  expect(await cells()).toBe("o/o!");
});

test("a new scene has none of the last one's zoom or cut", async ({ app, page }) => {
  await app.open("pattern=bays-glider-4555&paused=1");
  const first = await app.glance();
  await app.press("5766 glider");
  for (let i = 0; i < 4; i++) await page.keyboard.press("]");
  await app.panel("View");
  await page.getByLabel("Cut top").fill("100");
  await app.press("Close");
  await app.press("4555 glider");
  await expect.poll(() => app.glance()).toEqual(first);
});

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

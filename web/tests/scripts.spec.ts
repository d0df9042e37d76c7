// LifeViewer's scripts, and the families whose cells are not squares.

import { expect } from "@playwright/test";
import { greenAt } from "./pixels";
import { test } from "./support";

test.use({ permissions: ["clipboard-read", "clipboard-write"] });

const post = (script) => `x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n[[ ${script} ]]`;

test("a pasted post plays its script, whose texts stay text @phone", async ({ app, page }) => {
  await app.open("size=8x8&paused=1");
  const label = "<img src=x onerror=alert(1)>";
  await app.deliver(
    "paste",
    post(`AUTOSTART GPS 60 ZOOM 16 STOP 12 STARS THEME Book LABEL 1 -3 16 "${label}" "Watch"`),
  );
  await expect(page.getByText("does not play: STARS")).toBeVisible();
  await expect(app.generation).toHaveText("12");
  await expect(page.getByRole("button", { name: "Play", exact: true })).toBeVisible();
  await expect(page.getByText(label)).toBeVisible();
  await expect(page.getByText("Watch", { exact: true })).toBeVisible();
  await page.screenshot({ path: test.info().outputPath("script.png") });
  expect(await app.saved()).toContain("STOP 12");
});

test("a script changes neither the user's choices nor the way back", async ({ app, page }) => {
  const play = page.getByRole("button", { name: "Play", exact: true });
  await app.open("size=8x8&paused=1");
  await app.deliver("paste", post("AUTOSTART THEME Book GPS 60 STOP 4"));
  await expect(app.generation).toHaveText("4");
  await app.press("More tools");
  const stored = await page.evaluate(() => localStorage.getItem("petri.preferences"));
  expect([JSON.parse(stored).tools, JSON.parse(stored).own]).toEqual([true, undefined]);
  await app.press("Clear");
  await expect(app.population).toHaveText("0");
  await app.press("Undo");
  await expect(app.population).toHaveText("5");
  await app.settles();
  await expect(play).toBeVisible();
  await app.press("Redo");
  await expect(app.population).toHaveText("0");
});

test("a view is copied as a post that opens the same", async ({ app, page }) => {
  await app.open("pattern=pulsar&paused=1");
  await app.repaints(() => page.keyboard.press("["));
  const copied = async () => {
    await app.settles();
    await page.evaluate(() => navigator.clipboard.writeText(""));
    await app.panel("Share");
    await app.press("Copy for a forum");
    await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toContain("[[");
    await app.press("Close");
    return page.evaluate(() => navigator.clipboard.readText());
  };
  const first = await copied();
  expect(first).toMatch(/ZOOM [\d.]+/);
  await app.open("size=8x8&paused=1");
  await app.deliver("drop", first);
  await expect(app.population).toHaveText("48");
  expect(await copied()).toBe(first);
});

for (const rule of ["B456/S34L", "B2o/S2m34H"]) {
  test(`under ${rule}, a tap lights the cell under it`, async ({ app, page }) => {
    await app.open(`rule=${rule}&size=12x8&fill=0&paused=1`);
    await app.settles();
    const spots = [
      [470, 300],
      [640, 310],
      [500, 420],
      [610, 440],
    ];
    for (const [index, spot] of spots.entries()) {
      expect(await greenAt(page, spot)).toBeLessThan(128);
      await app.tap(spot);
      await expect(app.population).toHaveText(String(index + 1));
      await expect.poll(() => greenAt(page, spot)).toBeGreaterThan(128);
    }
    await page.screenshot({ path: test.info().outputPath("cells.png") });
  });
}

test("a reversible rule steps back past its start", async ({ app, page }) => {
  await app.open("pattern=critters-glider&paused=1");
  await page.keyboard.press("b");
  await expect(app.generation).toHaveText(/^[-−]1$/);
  await page.keyboard.press("n");
  await expect(app.generation).toHaveText("0");
  await expect(app.population).toHaveText("4");
});

import { expect } from "@playwright/test";
import { test } from "./support";

test("identifies the pattern, or the selection @phone", async ({ app, page }) => {
  await app.open("size=20x20&fill=0&paused=1");
  const at = await app.places(20);
  await app.drag(at(3, 4), at(5, 4));
  await app.drag(at(12, 4), at(15, 4));
  await expect(app.population).toHaveText("7");
  await app.panel("Find");
  await app.press("Identify the pattern");
  await expect(page.locator(".facts")).toContainText("1 blinker, 1 beehive");
  await app.press("Close");
  await page.keyboard.press("s");
  await app.drag(at(2, 3), at(7, 6));
  await app.panel("Find");
  await app.press("Identify the selection");
  await expect(page.locator(".facts")).toContainText("xp2_7");
  await expect(page.locator(".period-map")).toHaveText("Stator: 1Period 2: 4");
});

test("the browser's engine says what a search needs @wasm", async ({ app, page }) => {
  await app.open("paused=1");
  await app.panel("Find");
  await expect(page.getByText(/parent needs the native engine/)).toBeVisible();
});

test("a soup of Catagolue's opens by its id or its address", async ({ app }) => {
  await app.open("pattern=k_pzG6NuYMwAv54020&paused=1");
  await expect(app.population).toHaveText("134");
  await app.deliver("paste", "https://catagolue.hatsya.com/hashsoup/D8_1/k_test0/b3s23");
  await expect(app.population).toHaveText("520");
});

test("a census fills a gallery, whose objects open @phone", async ({ app, page }) => {
  await app.open("paused=1");
  await app.panel("Find");
  await app.press("Run a census");
  await expect(page.getByLabel("Census")).toHaveText(/^\d+,\d+ soups of B3\/S23/);
  await expect(page.locator(".gallery img").first()).toBeVisible();
  await app.deliver("paste", "xp2_7");
  await expect(app.population).toHaveText("3");
  await app.panel("Find");
  await app.press("Identify the pattern");
  await expect(page.locator(".facts")).toContainText("oscillator");
  await app.press("Stop counting");
  await page.getByRole("button", { name: /^pond [\d,]+$/ }).click();
  await expect(app.population).toHaveText("8");
  await expect(page.locator(".facts")).toBeHidden();
});

test("what is pasted waits, and facts say when they count from", async ({ app, page }) => {
  await app.open("");
  await app.deliver("paste", "x = 7, y = 3\nbo$3bo$2o2b3o!");
  await expect(app.population).toHaveText("7");
  await app.panel("Find");
  await app.press("Identify the pattern");
  await expect(page.locator(".facts")).toContainText("5206");
  await app.step(3);
  await app.press("Identify the pattern");
  await expect(page.locator(".facts")).toContainText(/5203.*generation 3/);
});

test("a surprise opens another rule that is lively @phone", async ({ app, page }) => {
  await app.open("paused=1");
  await app.panel("Find");
  await app.press("Surprise me");
  const found = page.getByText(/^\S+ is lively$/);
  await expect(found).toBeVisible({ timeout: 60_000 });
  const [rule] = (await found.textContent()).split(" ");
  await app.panel("Find");
  await expect(page.locator(".gallery button").first()).toBeVisible();
  await app.reaches(1);
  expect(await app.saved()).toContain(`rule = ${rule}:`);
});

// What Safari is documented to do, acted out in Chromium.

import { expect } from "@playwright/test";
import { test } from "./support";

test.use({ permissions: ["clipboard-read", "clipboard-write"] });

test("a file is chosen through an input in the document", async ({ app, page }) => {
  await app.open("paused=1");
  await app.panel("Share");
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), app.press("Open a file")]);
  expect(await chooser.element().evaluate((input) => input.isConnected)).toBe(true);
});

test("work is kept after its connection drops, and asks to persist", async ({ app, page }) => {
  await page.addInitScript(() => {
    const { transaction } = IDBDatabase.prototype;
    IDBDatabase.prototype.transaction = function (...given) {
      window.connection = this;
      return transaction.apply(this, given);
    };
    window.asked = 0;
    navigator.storage.persist = async () => ++window.asked;
  });
  await app.open("size=20x20&fill=0&paused=1");
  await page.waitForFunction(() => window.connection);
  expect(await page.evaluate(() => window.asked), "not before there is work").toBe(0);
  await page.evaluate(() => window.connection.close());
  const at = await app.places(20);
  await app.drag(at(2, 9), at(7, 9));
  await expect.poll(() => page.evaluate(() => window.asked)).toBe(1);
  await app.panel("Kept");
  await expect(page.getByRole("button", { name: /6 cells/ })).toBeVisible();
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("the clipboard is written within the tap", async ({ app, page }) => {
  await page.addInitScript(() => {
    for (const name of ["write", "writeText"]) {
      const write = Clipboard.prototype[name];
      Clipboard.prototype[name] = function (data) {
        return window.event?.type === "click" ? write.call(this, data) : Promise.reject();
      };
    }
  });
  const clipboard = () => page.evaluate(() => navigator.clipboard.readText());
  await app.open("pattern=glider&paused=1");
  for (const name of ["More tools", "Select", "Select all", "Copy"]) await app.press(name);
  await expect.poll(clipboard).toContain("3o!");
  await app.panel("Share");
  await app.press("Copy a link");
  await expect.poll(clipboard).toContain("#v=1");
});

test("no control lies under the notch of a phone on its side", async ({ app, page, context }) => {
  await page.setViewportSize({ width: 844, height: 390 });
  const devtools = await context.newCDPSession(page);
  await devtools.send("Emulation.setSafeAreaInsetsOverride", { insets: { left: 47, right: 47 } });
  await app.open("size=20x20&paused=1");
  await app.press("More tools");
  await app.panel("Settings");
  const covered = await page.$$eval("button, input, select, h1", (controls) =>
    controls
      .filter((control) => {
        const { width, left, right } = control.getBoundingClientRect();
        return width > 0 && (left < 47 || right > innerWidth - 47);
      })
      .map((control) => control.outerHTML),
  );
  expect(covered).toEqual([]);
});

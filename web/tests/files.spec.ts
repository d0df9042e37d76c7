import { gzipSync } from "node:zlib";
import { expect } from "@playwright/test";
import { test } from "./support";

test("opens a gzipped file from the picker @phone", async ({ app, page }) => {
  await app.open("paused=1");
  await app.press("Settings");
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), app.press("Open a file")]);
  await chooser.setFiles({
    name: "a.gz",
    mimeType: "text/plain",
    buffer: gzipSync("[M2]\n$***$\n4 1 1 0 0"),
  });
  await expect(app.population).toHaveText("6");
});

test("opens what is dropped or pasted, and its name stays text", async ({ app, page }) => {
  await app.open("paused=1");
  await app.deliver("drop", "!Name: <img src=x> bar\nOOOO");
  await expect(app.population).toHaveText("4");
  await expect(page.getByText("<img src=x> bar")).toBeVisible();
  await app.deliver("paste", "Try this:\n[code]x = 3, y = 3\nbo$2bo$3o[/code]");
  await expect(app.population).toHaveText("5");
  await expect(page.getByText("cut short")).toBeVisible();
});

test("a bad file gets a message and changes nothing", async ({ app, page }) => {
  await app.open("pattern=pulsar&paused=1");
  for (const [text, message] of [
    ["x = 3, y = 1\n0o!", "dropped.txt, line 2, column 1"],
    ["x = 1, y = 1, rule = WireWorld\nA!", "WireWorld"],
  ]) {
    await app.deliver("drop", text);
    await expect(page.getByRole("alert")).toContainText(message, { ignoreCase: true });
  }
  await app.step(3);
  await expect(app.population).toHaveText("48");
});

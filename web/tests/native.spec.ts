// What only the native engine has: a process, a connection and a token.

import { once } from "node:events";
import { readdirSync } from "node:fs";
import { connect, createServer } from "node:net";
import { expect } from "@playwright/test";
import { serve } from "../bench/serve.js";
import { App, test as base } from "./support";

/** The page reaches the server through a relay, as through a tunnel, which a test can cut. */
const test = base.extend({
  native: async ({ page }, use) => {
    const server = await serve("--native");
    const address = new URL(server.url);
    const sockets = new Set();
    let isCut = false;
    const relay = createServer((near) => {
      const far = connect(Number(address.port), "127.0.0.1");
      for (const [from, to] of [
        [near, far],
        [far, near],
      ]) {
        sockets.add(from);
        from.on("error", () => {}).on("close", () => to.destroy());
        from.pipe(to);
      }
      if (isCut) near.destroy();
    }).listen(0, "127.0.0.1");
    await once(relay, "listening");
    const cut = (stays) => {
      isCut = stays;
      for (const socket of sockets) socket.destroy();
    };
    const origin = `http://127.0.0.1:${relay.address().port}/`;
    const app = new App(page, origin, address.searchParams.get("token"));
    await use({ app, cut, server, threads: () => readdirSync(`/proc/${server.pid}/task`).length });
    cut(true);
    relay.close();
    server.stop();
  },
});

test("the token leaves the address, and a reload stays native", async ({ native, page }) => {
  const { app } = native;
  await app.open("pattern=pulsar&paused=1");
  expect(page.url()).toBe(`${app.origin}?pattern=pulsar&paused=1`);
  await page.reload();
  await app.runsOn("native");
  await app.panel("Settings");
  await expect(page.getByLabel("Engine")).toContainText("native");
});

test("a dropped connection keeps the cells, their past, and the taps made meanwhile", async ({
  native: { app, cut },
  page,
}) => {
  await app.open("pattern=pulsar&paused=1");
  await app.step(1);
  cut(true);
  await page.keyboard.press("n");
  await expect(page.getByRole("alert")).toContainText("cannot be reached");
  cut(false);
  await expect(app.generation).toHaveText("2");
  await expect(app.population).toHaveText("72");
  await expect(page.getByRole("alert")).toHaveCount(0);
  await app.press("Undo");
  await expect(app.population).toHaveText("56");
});

test("a search finds a ship and a parent, proves a lack, and stops", async ({ native, page }) => {
  const { app, threads } = native;
  const outcome = page.locator(".searched");
  await app.open("size=20x20&fill=0&paused=1");
  await app.panel("Find");
  await app.press("What came before?");
  await expect(page.getByRole("alert")).toContainText("has cells");
  await page.getByLabel("Period").selectOption("3");
  await app.press("Search");
  await expect(outcome).toContainText(/no ship of period 3 .* 5x5 box/);
  await page.getByLabel("Period").selectOption("4");
  await app.press("Search");
  await expect(outcome).toContainText("glider, 5 cells");
  await app.press("Open it");
  await expect(app.population).toHaveText("5");

  await app.open("pattern=pulsar&size=40x40&paused=1");
  await app.panel("Find");
  await app.press("What came before?");
  await app.press("Open it");
  await expect(outcome).toBeHidden();
  await app.step(1);
  await expect(app.population).toHaveText("48");

  await app.panel("Find");
  await page.getByLabel("Search for").selectOption("An oscillator");
  await page.getByLabel("Period").selectOption("11");
  await page.getByLabel("In a box of").fill("20x20");
  const atRest = threads();
  await app.press("Search");
  await app.panel("View");
  await app.panel("Find");
  await expect(page.getByLabel("Period")).toHaveValue("11");
  await expect.poll(threads).toBeGreaterThan(atRest);
  await app.press("Stop searching");
  await expect.poll(threads).toBeLessThanOrEqual(atRest);
  await expect(outcome).toBeEmpty();
});

test("the page says so when the process has gone", async ({ native: { app, server }, page }) => {
  await app.open("pattern=pulsar");
  server.stop();
  await expect(page.getByRole("alert")).toContainText("process has gone");
});

test("a stopped census and a closed tab end their sessions", async ({ native, page }) => {
  const { app, threads } = native;
  const idle = threads();
  await app.open("pattern=pulsar&paused=1");
  const withPage = threads();
  await app.panel("Find");
  await app.press("Run a census");
  await expect(page.getByLabel("Census")).toContainText("kinds");
  expect(threads()).toBeGreaterThan(withPage);
  await app.press("Stop counting");
  await expect.poll(threads).toBeLessThanOrEqual(withPage);
  await page.close();
  await expect.poll(threads).toBe(idle);
});

test("a link and kept work pass from one engine to the other", async ({ native, page }) => {
  const { app } = native;
  await app.open("pattern=pulsar&paused=1");
  await app.step(1);
  await app.panel("Kept");
  await expect(page.getByRole("button", { name: /56 cells/ })).toBeVisible();
  await app.panel("Share");
  await app.press("Copy a link");
  const link = await page.getByLabel("Link", { exact: true }).inputValue();
  expect(link).not.toContain(app.token);

  // With a wrong token the page is not let in, and computes in the browser.
  await page.goto(`${app.origin}?token=wrong&pattern=glider&paused=1`);
  await app.runsOn("in browser");
  await app.press("Restore");
  await expect(app.population).toHaveText("56");
  await page.goto(link);
  await app.runsOn("in browser");
  await app.step(1);
  await app.panel("Kept");
  await expect(page.getByRole("button", { name: /72 cells/ })).toBeVisible();

  await app.open("pattern=glider&paused=1");
  await app.press("Restore");
  await expect(app.population).toHaveText("72");
});

test("with no token and no WebAssembly, the page says what to do", async ({ native, page }) => {
  await page.addInitScript(() => delete Navigator.prototype.serviceWorker);
  await page.context().route("**/engine/*", (route) => route.fulfill({ status: 404 }));
  await page.goto(native.app.origin);
  await expect(page.getByRole("alert")).toContainText("address that petri printed");
});

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { expect } from "@playwright/test";
import { program } from "../bench/serve.js";
import { App, test } from "./support";

async function linkOf(app) {
  await app.panel("Share");
  await app.press("Copy a link");
  const link = await app.page.getByLabel("Link", { exact: true }).inputValue();
  await app.press("Close");
  return link;
}

async function drawSix(app) {
  await app.open("size=20x20&fill=0&paused=1");
  const at = await app.places(20);
  await app.drag(at(2, 9), at(7, 9));
  await expect(app.population).toHaveText("6");
}

test("saves every format, a PNG and a video @phone", async ({ app, page }) => {
  await app.open("pattern=pulsar&paused=1");
  await app.panel("Share");
  await page.getByRole("switch", { name: "Compress with gzip" }).click();
  const formats = await page.getByLabel("Format").locator("option").allTextContents();
  // Only the native engine writes cells as a PNG.
  expect(formats.filter((label) => label !== "PNG")).toHaveLength(10);
  for (const label of formats) {
    await page.getByLabel("Format").selectOption({ label });
    const { name, bytes } = await app.downloaded("Save the pattern");
    expect(name).toMatch(/^pulsar.*\.gz$/);
    const report = execFileSync(program, ["run", "-", "--json"], { input: bytes });
    expect(JSON.parse(report).population).toBe(label === "apgcode" ? "72" : "48");
    await page.waitForTimeout(200); // Chromium drops the eleventh download in a second.
  }
  const { bytes: png } = await app.downloaded("Save a PNG");
  const free = await page.getByRole("main").boundingBox();
  expect(png.toString("latin1", 1, 4)).toBe("PNG");
  expect(Math.abs(png.readUInt32BE(16) - free.width)).toBeLessThan(2);
  expect(Math.abs(png.readUInt32BE(20) - free.height)).toBeLessThan(2);
  await app.panel("Share");
  await app.press("Record a video");
  await app.press("Play");
  await app.reaches(40);
  const { name, bytes: video } = await app.downloaded(/Stop recording/);
  const hasMp4 = await page.evaluate(() => MediaRecorder.isTypeSupported("video/mp4"));
  expect(name).toBe(hasMp4 ? "pulsar.mp4" : "pulsar.webm");
  expect(video.toString("latin1", 0, 60)).toContain(hasMp4 ? "ftyp" : "webm");
});

test("a WebM knows its duration @wasm", async ({ app, page }) => {
  await page.addInitScript(() => {
    MediaRecorder.isTypeSupported = (type) => type === "video/webm";
  });
  await app.open("pattern=pulsar");
  await app.panel("Share");
  await app.press("Record a video");
  await app.reaches(Number(await app.generation.textContent()) + 30);
  const { bytes } = await app.downloaded(/Stop recording/);
  const seconds = await page.evaluate(
    async (bytes) => {
      const video = document.createElement("video");
      video.src = URL.createObjectURL(new Blob([new Uint8Array(bytes)]));
      await new Promise((resolve) => video.addEventListener("loadedmetadata", resolve));
      return video.duration;
    },
    [...bytes],
  );
  expect(seconds).toBeGreaterThan(0.5);
  expect(seconds).toBeLessThan(90);
});

for (const query of ["rule=345/2/4:K30*,20&seed=1", "rule=445&size=9x8x7&edges=dead&seed=1"]) {
  test(`a link restores ${query} and its view @phone`, async ({ app, page, context, origin }) => {
    await app.open(`${query}&paused=1`);
    await app.step(2);
    await page.keyboard.press("]");
    await app.repaints(() => page.keyboard.press("ArrowLeft"));
    const link = await linkOf(app);
    const other = new App(await context.newPage(), origin);
    await other.open(link.split("?")[1]);
    await other.press("Not now");
    expect(await other.saved()).toBe(await app.saved());
    await expect(async () => expect(await other.glance()).toEqual(await app.glance())).toPass({
      timeout: 20_000,
    });
  });
}

test("a damaged or later link gets a message @phone", async ({ app, page }) => {
  await app.open("pattern=pulsar&paused=1");
  const link = await linkOf(app);
  for (const [bad, message] of [
    [link.slice(0, -12), "cut off"],
    [link.replace("#v=1", "#v=2"), "later version"],
  ]) {
    await page.goto(bad);
    await expect(page.getByRole("alert")).toContainText(message);
  }
});

test("work is offered again, and a link or a second tab leaves it alone @phone", async ({
  app,
  page,
  context,
  origin,
}) => {
  await drawSix(app);
  const drawn = await app.saved();
  await app.press("Pulsar");
  const other = new App(await context.newPage(), origin);
  await other.open("pattern=glider&paused=1");
  await other.step(1);
  await other.panel("Kept");
  await expect(other.page.getByRole("button", { name: /^Glider ·/ })).toBeVisible();
  await other.page.close();
  await page.reload();
  await app.press("Restore");
  await expect(app.population).toHaveText("5");
  await app.panel("Kept");
  await page.getByRole("button", { name: "Life drawing, 6 cells" }).click();
  await expect(app.population).toHaveText("6");
  expect(await app.saved()).toBe(drawn);
});

test("a drawing outlasts its run, a reload and any number of patterns @phone", async ({
  app,
  page,
}) => {
  await drawSix(app);
  const drawn = await app.saved();
  await app.step(4);
  await app.panel("Kept");
  await expect(page.getByText("at generation 4")).toBeVisible();
  await page.getByLabel("Name of Life drawing").fill("<b>Row</b>");
  await page.keyboard.press("Enter");
  await expect(page.getByLabel("Forget <b>Row</b>")).toBeVisible();
  await page.reload();
  await app.press("Restore");
  await expect(app.generation).toHaveText("4");
  await app.panel("Kept");
  for (let soup = 0; soup < 12; soup++) {
    await app.press("Randomise");
    await expect(app.generation).toHaveText("0");
    await app.step(soup + 5);
    await expect(page.getByText(`at generation ${soup + 5} `)).toBeVisible();
  }
  const works = page.getByRole("listitem");
  await expect(works).toHaveCount(11);
  await expect(works.last().getByRole("textbox")).toHaveValue("<b>Row</b>");
  await expect(works.last().locator("img")).toBeVisible();
  await works.last().getByRole("button", { name: "Start" }).click();
  await expect(app.generation).toHaveText("0");
  expect(await app.saved()).toBe(drawn);
  await page.reload();
  await expect(page.getByText("<b>Row</b>, at generation 4?")).toBeVisible();
});

test("what is forgotten stays so until it is drawn on again", async ({ app, page }) => {
  await drawSix(app);
  await app.panel("Kept");
  page.once("dialog", (dialog) => dialog.accept());
  await app.press("Forget Life drawing");
  await expect(page.getByRole("listitem")).toHaveCount(0);
  await app.step(1);
  await app.press("Pulsar");
  await expect(page.getByLabel("Forget Pulsar")).toBeVisible();
  await expect(page.getByRole("listitem")).toHaveCount(1);
  await app.press("Undo");
  await expect(app.generation).toHaveText("1");
  await app.tap((await app.places(20))(15, 15));
  await expect(page.getByRole("listitem")).toHaveCount(2);
});

for (const [name, message] of [
  ["QuotaExceededError", "full"],
  ["SecurityError", "forbids"],
]) {
  test(`a store that throws ${name} gets a message @phone`, async ({ app, page }) => {
    await page.addInitScript((name) => {
      const refuse = () => {
        throw new DOMException("", name);
      };
      if (name === "SecurityError") IDBFactory.prototype.open = Storage.prototype.getItem = refuse;
      else IDBObjectStore.prototype.put = refuse;
    }, name);
    await drawSix(app);
    await expect(page.getByRole("alert")).toContainText(message);
  });
}

test("an export runs from a plain host's subfolder, with threads, and offline @phone @wasm", async ({
  app,
  page,
  context,
}) => {
  const folder = test.info().outputPath("site");
  execFileSync(program, ["serve", "-", "--export", folder], { input: "x = 4, y = 1\n4o!" });
  const types = {
    ".js": "text/javascript",
    ".css": "text/css",
    ".html": "text/html",
    ".svg": "image/svg+xml",
    ".png": "image/png",
  };
  const host = createServer((request, response) => {
    const name =
      new URL(request.url, "http://host").pathname.split("/some/path/")[1] || "index.html";
    const bytes = readFileSync(join(folder, name));
    response.writeHead(200, { "Content-Type": types[extname(name)] ?? "text/plain" }).end(bytes);
  });
  await new Promise((resolve) => host.listen(0, "127.0.0.1", resolve));
  const site = `http://127.0.0.1:${host.address().port}/some/path/`;
  const elsewhere = [];
  context.on("request", (request) => {
    if (!request.url().startsWith(site) && !/^(blob|data):/.test(request.url()))
      elsewhere.push(request.url());
  });
  const expectRunning = async () => {
    await expect(app.population).toHaveText("6");
    expect(await page.evaluate(() => crossOriginIsolated)).toBe(true);
  };
  try {
    await page.goto(site);
    await expectRunning();
    const devtools = await context.newCDPSession(page);
    const { installabilityErrors } = await devtools.send("Page.getInstallabilityErrors");
    expect(installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito")).toEqual([]);
    await expect
      .poll(() => page.evaluate(async () => !!(await caches.match("served-pattern"))))
      .toBe(true);
  } finally {
    host.close();
    host.closeAllConnections();
  }
  await page.reload();
  await expectRunning();
  expect(elsewhere).toEqual([]);
});

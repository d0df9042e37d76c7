import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test as base, expect } from "@playwright/test";
import { program, serve } from "../bench/serve.js";
import { glance, look } from "./pixels";
import { installProbe } from "./probe";

export const test = base.extend({
  /** What `petri serve` is given, which a project may set. */
  serveOptions: [[], { option: true, scope: "worker" }],
  printedAddress: [
    async ({ serveOptions }, use) => {
      const server = await serve(...serveOptions);
      await use(new URL(server.url));
      server.stop();
    },
    { scope: "worker" },
  ],
  origin: [({ printedAddress }, use) => use(`${printedAddress.origin}/`), { scope: "worker" }],
  app: async ({ page, origin, printedAddress }, use) => {
    const errors = [];
    await page.addInitScript(installProbe);
    page.on("pageerror", (error) => errors.push(error));
    await use(new App(page, origin, printedAddress.searchParams.get("token")));
    expect(errors).toEqual([]);
  },
});

export function commandLine(...options) {
  return execFileSync(program, ["run", ...options], { stdio: "pipe" }).toString();
}

/** The live cells of `petri run`, as "x,y" counted from the grid's first cell. */
export function cellsFromCommandLine(width, height, ...options) {
  const text = commandLine("--size", `${width}x${height}`, "-o", "-", ...options);
  const [left, top] = text
    .match(/Pos=(\S+)/)[1]
    .split(",")
    .map(Number);
  const cells = [];
  let [x, y] = [left, top];
  for (const [, digits, tag] of text.replace(/^[#x].*\n/gm, "").matchAll(/(\d*)([bo$])/g)) {
    const count = Number(digits || 1);
    for (let i = 0; tag === "o" && i < count; i++) {
      cells.push(`${x + i + (width >> 1)},${y + (height >> 1)}`);
    }
    [x, y] = tag === "$" ? [left, y + count] : [x + count, y];
  }
  return cells;
}

export class App {
  constructor(page, origin, token) {
    this.token = token;
    this.page = page;
    this.origin = origin;
    this.generation = page.getByLabel("Generation", { exact: true });
    this.population = page.getByLabel("Population", { exact: true });
  }

  async open(query) {
    await this.page.goto(`${this.origin}?${this.token ? `token=${this.token}&` : ""}${query}`);
    await this.page.locator("[aria-busy=false]").waitFor();
    if (this.token) await this.runsOn("native");
  }

  runsOn(engine) {
    return expect(this.page.getByRole("heading", { level: 1 })).toHaveText(`Petri ${engine}`);
  }

  press(name) {
    return this.page.getByRole("button", { name, exact: true }).click();
  }

  async panel(name) {
    if (!(await this.page.getByRole("dialog").isVisible())) await this.press("Help");
    await this.page.getByRole("tab", { name }).click();
  }

  /** Chooses options in a panel, by their labels, and closes it. */
  async choose(panel, options) {
    await this.panel(panel);
    for (const [label, option] of Object.entries(options)) {
      await this.page.getByLabel(label, { exact: true }).selectOption({ label: option });
    }
    await this.press("Close");
  }

  async goTo(text) {
    await this.press("Go to a generation");
    await this.type("Go to", text);
  }

  async downloaded(button) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.press(button)]);
    return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
  }

  /** The universe as the app saves it. */
  async saved() {
    await this.panel("Share");
    const { bytes } = await this.downloaded("Save the pattern");
    await this.press("Close");
    await this.settles();
    return String(bytes);
  }

  /** As a file that is dropped, or text that is pasted. */
  deliver(kind, text) {
    return this.page.evaluate(
      ([kind, text]) => {
        const data = new DataTransfer();
        if (kind === "drop") data.items.add(new File([text], "dropped.txt"));
        else data.setData("text/plain", text);
        const event =
          kind === "drop"
            ? new DragEvent(kind, { dataTransfer: data, bubbles: true })
            : new ClipboardEvent(kind, { clipboardData: data, bubbles: true });
        document.body.dispatchEvent(event);
      },
      [kind, text],
    );
  }

  /** Waits until the session has answered all, and its last scene is on the screen. */
  async settles() {
    await this.page.bringToFront();
    await this.page.evaluate(() => globalThis.probe?.settled());
  }

  /** For a square grid: where a cell is on the screen. */
  async places(side) {
    await this.settles();
    const { left, top, cell } = await this.look(side, side);
    return (x, y) => [left + (x + 0.5) * cell, top + (y + 0.5) * cell];
  }

  shows(side, cells) {
    return expect.poll(async () => (await this.look(side, side)).live.join(" ")).toBe(cells);
  }

  tap(spot) {
    const { hasTouch } = test.info().project.use;
    return hasTouch ? this.page.touchscreen.tap(...spot) : this.page.mouse.click(...spot);
  }

  /** Waits for the picture to differ after an action. */
  async repaints(action) {
    const { digest } = await this.glance();
    await action();
    await expect.poll(async () => (await this.glance()).digest).not.toBe(digest);
  }

  async type(label, text) {
    await this.page.getByLabel(label, { exact: true }).fill(text);
    await this.page.keyboard.press("Enter");
  }

  async step(count) {
    const target = Number(await this.generation.textContent()) + count;
    for (let i = 0; i < count; i++) await this.page.keyboard.press("n");
    await expect(this.generation).toHaveText(String(target));
  }

  reaches(generation) {
    return expect
      .poll(async () => Number(await this.generation.textContent()))
      .toBeGreaterThan(generation);
  }

  look(columns, rows) {
    return look(this.page, columns, rows);
  }

  glance() {
    return glance(this.page);
  }

  /** Drags fingers, each along its own list of points. */
  async touch(...paths) {
    const session = await this.page.context().newCDPSession(this.page);
    for (const index of paths[0].keys()) {
      const touchPoints = paths.map((path, id) => ({ id, x: path[index][0], y: path[index][1] }));
      await session.send("Input.dispatchTouchEvent", {
        type: index ? "touchMove" : "touchStart",
        touchPoints,
      });
    }
    await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  }

  /** By finger on a phone, and by mouse elsewhere. */
  async drag(from, ...path) {
    if (test.info().project.use.hasTouch) return this.touch([from, ...path]);
    await this.page.mouse.move(...from);
    await this.page.mouse.down();
    for (const spot of path) await this.page.mouse.move(...spot);
    await this.page.mouse.up();
  }
}

import { execFileSync } from "node:child_process";
import { test as base, expect } from "@playwright/test";
import { program, serve } from "../bench/serve.js";

export const test = base.extend({
  origin: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from here.
    async ({}, use) => {
      const server = await serve();
      await use(server.url);
      server.stop();
    },
    { scope: "worker" },
  ],
  app: async ({ page, origin }, use) => {
    const errors = [];
    page.on("pageerror", (error) => errors.push(error));
    await use(new App(page, origin));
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

class App {
  constructor(page, origin) {
    this.page = page;
    this.origin = origin;
    this.generation = page.getByLabel("Generation", { exact: true });
    this.population = page.getByLabel("Population", { exact: true });
  }

  async open(query) {
    await this.page.goto(`${this.origin}?${query}`);
    await this.page.locator("[aria-busy=false]").waitFor();
  }

  press(name) {
    return this.page.getByRole("button", { name, exact: true }).click();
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

  /** A fixed grid as the canvas shows it. It is found in the pixels, as all that is not black. */
  look(columns, rows) {
    return this.page.evaluate(
      ([columns, rows]) => {
        const canvas = document.querySelector("canvas");
        const { width, height } = canvas;
        const context = new OffscreenCanvas(width, height).getContext("2d");
        context.drawImage(canvas, 0, 0);
        const { data } = context.getImageData(0, 0, width, height);
        const green = data.filter((_, index) => index % 4 === 1);
        const [first, last] = [green.findIndex(Boolean), green.findLastIndex(Boolean)];
        const [left, top] = [first % width, Math.floor(first / width)];
        const cell = ((last % width) + 1 - left) / columns;
        const colours = {};
        for (let y = 0; y < rows; y++) {
          for (let x = 0; x < columns; x++) {
            const at =
              4 *
              (Math.floor(top + (y + 0.5) * cell) * width + Math.floor(left + (x + 0.5) * cell));
            colours[`${x},${y}`] = [...data.slice(at, at + 3)];
          }
        }
        const live = Object.keys(colours).filter((key) => colours[key][1] >= 0xb4);
        return { left, top, cell, colours, live };
      },
      [columns, rows],
    );
  }

  /** How many pixels are clearly lit, and a digest of them all. */
  glance() {
    return this.page.evaluate(() => {
      const canvas = document.querySelector("canvas");
      const context = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
      context.drawImage(canvas, 0, 0);
      const { data } = context.getImageData(0, 0, canvas.width, canvas.height);
      return {
        lit: data.filter((value, index) => index % 4 === 1 && value > 70).length,
        digest: data.reduce((sum, value) => (sum * 31 + value) | 0, 0),
      };
    });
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
  async drag(from, to) {
    if (test.info().project.use.hasTouch) return this.touch([from, to]);
    await this.page.mouse.move(...from);
    await this.page.mouse.down();
    await this.page.mouse.move(...to);
    await this.page.mouse.up();
  }
}

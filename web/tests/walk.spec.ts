// A seeded random walk through the app. WALK_SEED and WALK_RUNS choose other walks, and more.

import { execFileSync } from "node:child_process";
import { expect } from "@playwright/test";
import fc from "fast-check";
import { program } from "../bench/serve.js";
import { greenAt } from "./pixels";
import { test } from "./support";

const edits = ["Rotate", "Flip across", "Delete", "Fill at random"];
const starts = ["Clear", "Randomise", "Glider", "Gosper gun"];
const journeys = ["Step", "Step", "Step back", "Rewind"];
const views = ["Fit", "Follow", "Zoom in", "Zoom out"];
const retraces = ["Undo", "Redo"];

const share = fc.integer({ min: 10, max: 90 }).map((percent) => percent / 100);
const line = fc.tuple(share, share, share, share);
const tagged = (kind, what) => fc.record({ kind: fc.constant(kind), what, undoes: fc.boolean() });
const setting = (label, ...texts) => fc.tuple(fc.constant(label), fc.constantFrom(...texts));
const action = fc.oneof(
  { weight: 4, arbitrary: tagged("stroke", line) },
  { weight: 2, arbitrary: tagged("select", line) },
  { weight: 3, arbitrary: tagged("edit", fc.constantFrom(...edits)) },
  { weight: 5, arbitrary: tagged("press", fc.constantFrom(...starts, ...journeys, ...views)) },
  { weight: 2, arbitrary: tagged("press", fc.constantFrom(...retraces, "Step")) },
  tagged("type", setting("Rule", "HighLife", "B3/S23", "B3/S23:T12,12", "B9", "B3/S23:K70*,150")),
  tagged("type", setting("Size", "100 x 80", "Unbounded", "6x6", "200x200", "big")),
  tagged("preset", fc.constantFrom("Seeds", "Life", "Maze")),
  tagged("scrub", share),
  tagged("turn", fc.constant(0)),
  tagged("reload", fc.constant(0)),
);

/** Where a file's cells are, whatever its rule, grid and format. */
function cellsIn(file) {
  const options = ["run", "-", "-r", "B3/S23", "--size", "infinite", "-o", "-"];
  const text = String(execFileSync(program, options, { input: file, stdio: "pipe" }));
  return text.replace(/^#[^C].*\n|^#C .*\n/gm, "");
}

class Walk {
  /** The cells after the last edit by hand, unless Undo or Redo has come since. */
  handMade;

  constructor(app) {
    this.app = app;
    this.page = app.page;
  }

  /** As the session itself has it. */
  async state() {
    await this.app.settles();
    return this.page.evaluate(async () => {
      const { probe } = globalThis;
      const file = (await probe.ask({ type: "text", format: "rle" })).value;
      const { value: status } = await probe.ask({ type: "status" });
      const { world, camera, follows } = probe.scene;
      const text = (value) =>
        JSON.stringify(value, (_, part) => (typeof part === "bigint" ? `${part}` : part));
      return {
        file: new TextDecoder().decode(file),
        counts: [String(status.generation), String(status.population)],
        size: status.size,
        selection: text(world.selection),
        history: [world.canUndo, world.canRedo],
        view: text([camera, follows]),
        refusals: probe.refusals,
      };
    });
  }

  async spots([x1, y1, x2, y2]) {
    const { x, y, width, height } = await this.page.getByRole("main").boundingBox();
    const spot = (right, down) => [x + right * width, y + down * height].map(Math.floor);
    return [spot(x1, y1), spot(x2, y2)];
  }

  async pressIfThere(name) {
    const button = this.page.getByRole("button", { name, exact: true });
    if ((await button.count()) > 0 && (await button.isEnabled())) await button.click();
  }

  /** Gets to where the action itself is one step. */
  async prepare({ kind }) {
    await this.pressIfThere("Dismiss");
    if (kind === "stroke") await this.app.press("Draw");
    if (kind === "select" || kind === "edit") await this.app.press("Select");
    if (kind === "edit") await this.app.settles().then(() => this.pressIfThere("Select all"));
    if (kind === "scrub") await this.app.press("Draw");
    if (kind === "type" || kind === "preset") await this.app.panel("Settings");
  }

  async stroke(line) {
    const spots = await this.spots(line);
    const scale = await this.page.evaluate(() => globalThis.probe.scene.camera.scale);
    const isOnGrid = async ([x, y]) =>
      (await greenAt(this.page, [x - 4, y - 4])) > 0 &&
      (await greenAt(this.page, [x + 4, y + 4])) > 0;
    const checked = [];
    for (const spot of spots) if (scale >= 1 && (await isOnGrid(spot))) checked.push(spot);
    await this.app.drag(...spots);
    await this.app.settles();
    for (const spot of checked)
      expect(await greenAt(this.page, spot), "under the pointer").toBeGreaterThanOrEqual(0xb4);
  }

  async select(line) {
    await this.app.drag(...(await this.spots(line)));
  }

  edit(name) {
    return this.pressIfThere(name);
  }

  press(name) {
    return this.pressIfThere(name);
  }

  type([label, text]) {
    return this.app.type(label, text);
  }

  preset(label) {
    return this.page.getByLabel("Preset").selectOption({ label });
  }

  async scrub(share) {
    const { x, y, width, height } = await this.page.getByLabel("Time line").boundingBox();
    await this.app.tap([x + share * width, y + height / 2]);
  }

  async turn() {
    const { width, height } = this.page.viewportSize();
    await this.page.setViewportSize({ width: height, height: width });
  }

  async reload() {
    await this.expectHandWorkKept();
    await this.page.reload();
    await this.page.locator("[aria-busy=false]").waitFor();
    await this.app.settles();
    await this.pressIfThere("Restore");
    await expect(this.page.getByRole("button", { name: "Restore" })).toBeHidden();
  }

  async expectHandWorkKept() {
    if (!this.handMade) return;
    const files = () =>
      this.page.evaluate(async () => {
        const answer = (request) =>
          new Promise((resolve) =>
            request.addEventListener("success", () => resolve(request.result)),
          );
        const database = await answer(indexedDB.open("petri"));
        const works = await answer(database.transaction("works").objectStore("works").getAll());
        database.close();
        return works
          .filter(({ edited }) => edited)
          .flatMap(({ marks }) => marks.map(({ bytes }) => [...bytes]));
      });
    await expect
      .poll(async () => (await files()).map((bytes) => cellsIn(Buffer.from(bytes))))
      .toContain(cellsIn(this.handMade));
  }

  async take(step) {
    const { app, page } = this;
    const { kind, what, undoes } = step;
    await this.prepare(step);
    const before = await this.state();
    await this[kind](what);
    const after = await this.state();

    if (kind !== "reload" && after.refusals > before.refusals)
      expect({ ...after, refusals: 0 }, "a refusal changed nothing").toEqual({
        ...before,
        refusals: 0,
      });
    if (kind === "turn") expect(after.file).toBe(before.file);
    expect(await page.locator(".counter output").allTextContents()).toEqual(after.counts);
    if (kind === "type" && after.refusals === before.refusals)
      expect(await page.getByLabel("Size").inputValue()).toMatch(
        new RegExp(`^${after.size}$|^${what[1]}$`),
      );
    await this.pressIfThere("Close");

    if (after.file === before.file || kind === "reload") return;
    if (retraces.includes(what)) {
      this.handMade = undefined;
      return;
    }
    const isBlank = after.counts[1] === "0";
    if (["stroke", "select", "edit"].includes(kind))
      this.handMade = isBlank ? undefined : after.file;
    if (!undoes) return;
    await page.keyboard.press("Control+z");
    const undone = await this.state();
    expect([undone.file, undone.selection], "undo").toEqual([before.file, before.selection]);
    await app.press("Redo");
    expect((await this.state()).file, "redo").toBe(after.file);
  }
}

test("a random walk loses nothing and shows only what is true @phone", async ({
  app,
  page,
}, info) => {
  const numRuns = Number(process.env.WALK_RUNS ?? 2);
  test.setTimeout(120_000 * numRuns);
  const seed = Number(process.env.WALK_SEED ?? info.project.name.length);
  const size = page.viewportSize();
  await fc.assert(
    fc.asyncProperty(fc.array(action, { minLength: 25, maxLength: 25 }), async (steps) => {
      await page.setViewportSize(size);
      await app.open("seed=1&paused=1");
      await app.settles();
      const tools = page.getByRole("button", { name: "More tools" });
      if ((await tools.getAttribute("aria-expanded")) === "false") await tools.click();
      const walk = new Walk(app);
      for (const [index, step] of steps.entries())
        await test.step(`${index}: ${step.kind} ${step.what}`, () => walk.take(step));
      await walk.expectHandWorkKept();
    }),
    { seed, numRuns, endOnFailure: true, includeErrorInReport: true },
  );
});

import { expect } from "@playwright/test";
import { test } from "./support";

test.use({ permissions: ["clipboard-read", "clipboard-write"] });

const empty = "size=20x20&fill=0&paused=1";
const corner = "4,3 5,3 6,3 4,4";

async function drawCorner(app) {
  await app.open(empty);
  let at = await app.places(20);
  await app.drag(at(4, 3), at(6, 3));
  await app.tap(at(4, 4));
  await app.shows(20, corner);
  await app.press("More tools");
  await app.press("Select");
  at = await app.places(20);
  await app.drag(at(4, 3), at(6, 5));
  return at;
}

test("moves, turns, flips and fills a selection, and undoes it all @phone", async ({ app }) => {
  const at = await drawCorner(app);
  const steps = [
    [() => app.drag(at(5, 4), at(8, 5)), "7,4 8,4 9,4 7,5"],
    [() => app.press("Rotate"), "8,4 9,4 9,5 9,6"],
    [() => app.press("Flip across"), "7,4 8,4 7,5 7,6"],
    [() => app.press("Flip down"), "7,4 7,5 7,6 8,6"],
    [() => app.press("Delete"), ""],
  ];
  for (const [act, cells] of steps) {
    await act();
    await app.shows(20, cells);
  }
  await app.panel("Settings");
  await app.page.getByLabel("Fill", { exact: true }).fill("100");
  await app.press("Close");
  await app.press("Fill at random");
  await expect(app.population).toHaveText("9");
  for (const [, cells] of [[0, corner], ...steps].reverse()) {
    await app.press("Undo");
    await app.shows(20, cells);
  }
  await app.press("Redo");
  await app.shows(20, steps[0][1]);
});

test("cuts to the clipboard as RLE, and pastes with a preview @phone", async ({ app, page }) => {
  const at = await drawCorner(app);
  await app.press("Cut");
  await app.shows(20, "");
  await expect
    .poll(() => page.evaluate(() => navigator.clipboard.readText()))
    .toBe("x = 3, y = 2, rule = B3/S23\n3o$o!\n");
  await app.press("Paste");
  await expect(page.locator(".ghost")).toBeVisible();
  await expect(app.population).toHaveText("0");
  await app.tap(at(12, 6));
  await app.shows(20, "11,5 12,5 13,5 11,6");
});

test("stamps a pattern from the library, turned @phone", async ({ app, page }) => {
  await app.open(empty);
  const at = await app.places(20);
  await app.press("Library");
  await app.press("Stamp Glider");
  await app.press("Flip across");
  await expect(page.locator(".ghost path")).toHaveAttribute("d", /M0 1H1/);
  await app.tap(at(5, 5));
  await app.shows(20, "5,4 4,5 4,6 5,6 6,6");
  await app.tap(at(19, 5));
  await expect(page.getByRole("alert")).toContainText("beyond");
  await expect(app.population).toHaveText("5");
});

test("noise is set by a slider or an address, undone, and saved", async ({ app, page }) => {
  await app.open(`${empty}&rule=B/S`);
  await app.press("Settings");
  await page.getByRole("slider", { name: "Noise" }).press("End");
  await expect(page.getByText("Noise 50%")).toBeVisible();
  await app.press("Close");
  await app.press("Step");
  await expect(app.population).toHaveText(/^[12]\d\d$/);
  await app.press("Undo");
  await app.press("Undo");
  await app.press("Step");
  await expect(app.population).toHaveText("0");
  await app.open("size=20x20&seed=4&noise=0.1&updateRate=0.5&paused=1");
  await app.press("Step");
  expect(await app.saved()).toContain("petri-noise 1 0.1 0.5 4");
});

test("draws any state @phone", async ({ app, page }) => {
  await app.open(`${empty}&rule=345/2/4`);
  await app.press("More tools");
  await page.getByLabel("State to draw").selectOption("3");
  await app.tap((await app.places(20))(4, 4));
  expect(await app.saved()).toContain("\nC!");
});

test("undo covers runs, loads and rules @phone", async ({ app }) => {
  await app.open("pattern=acorn&paused=1");
  await app.press("Play");
  await app.reaches(3);
  await app.press("Pause");
  const afterRun = await app.saved();
  await app.choose("Settings", { Preset: "Seeds" });
  await app.press("Undo");
  expect(await app.saved()).toBe(afterRun);
  await app.press("Settings");
  await app.type("Rule", "B36/S23");
  await app.press("Close");
  await app.press("Undo");
  expect(await app.saved()).toBe(afterRun);
  await app.press("Undo");
  await expect(app.generation).toHaveText("0");
  await expect(app.page.getByRole("button", { name: "Undo" })).toBeDisabled();
});

test("edits a pattern of 10^15 cells @phone", async ({ app, page }) => {
  await app.open("pattern=gosper-gun&paused=1");
  await app.press("More tools");
  await app.goTo("6e15");
  await expect(app.population).toHaveText("1.00e15");
  for (const key of ["a", ">", "Control+x"]) {
    await page.keyboard.press(key);
    await expect(page.getByRole("button", { name: "Cut" })).toBeVisible();
  }
  await expect(app.population).toHaveText("0");
  await app.press("Paste");
  await expect(page.locator(".ghost")).toBeAttached();
  await app.tap([300, 300]);
  await expect(app.population).toHaveText("1.00e15");
});

test("the keyboard alone draws, selects and moves", async ({ app, page }) => {
  await app.open("size=21x21&fill=0&paused=1");
  const type = async (keys) => {
    for (const key of keys.split(" ")) await page.keyboard.press(key, { delay: 30 });
  };
  await type("Tab Enter Shift+ArrowRight Enter Shift+ArrowDown Enter");
  await expect(app.population).toHaveText("3");
  await type("s Enter Shift+ArrowUp Enter Enter Shift+ArrowRight Shift+ArrowRight Enter");
  expect(await app.saved()).toContain("Pos=0,0\nx = 4, y = 2, rule = B3/S23:T21,21\no2bo$3bo!");
});

test("a stroke after a followed ship and Clear is the row that was drawn @phone", async ({
  app,
}) => {
  await app.open("paused=1");
  for (const name of ["Glider", "Clear"]) await app.press(name);
  await expect(app.population).toHaveText("0");
  await app.press("More tools");
  await app.press("Follow");
  await app.drag([100, 250], [130, 250], [160, 250], [190, 250]);
  expect(await app.saved()).toMatch(/y = 1, rule = B3\/S23\n\d+o!/);
});

test("a pinch draws nothing, and leaves Redo @phone", async ({ app, page, context }) => {
  await app.open(empty);
  await app.step(1);
  await app.press("Undo");
  await app.press("More tools");
  const devtools = await context.newCDPSession(page);
  const touch = (type, ...spots) =>
    devtools.send("Input.dispatchTouchEvent", {
      type,
      touchPoints: spots.map(([x, y], id) => ({ id, x, y })),
    });
  const { x, y, width, height } = await page.getByRole("main").boundingBox();
  const at = (right) => [x + width / 2 + right, y + height / 2];
  await touch("touchStart", at(0));
  await touch("touchMove", at(-40));
  await expect(app.population).not.toHaveText("0");
  await touch("touchStart", at(-40), at(40));
  await touch("touchMove", at(-80), at(80));
  await touch("touchEnd");
  await expect(app.population).toHaveText("0");
  await expect(page.getByRole("button", { name: "Redo" })).toBeEnabled();
});

test("a paste takes the selection, and one that is refused stays in hand @phone", async ({
  app,
  page,
}) => {
  const at = await drawCorner(app);
  await app.press("Copy");
  await app.press("Paste");
  await expect(page.locator(".ghost")).toBeVisible();
  await app.tap(at(19, 6));
  await expect(page.getByRole("alert")).toContainText("beyond");
  await app.tap(at(12, 10));
  await expect(app.population).toHaveText("8");
  await app.press("Delete");
  await app.shows(20, corner);
});

test("a tap from too far out says so, and Space plays after a click", async ({ app, page }) => {
  await app.open("pattern=pulsar&paused=1");
  for (let i = 0; i < 20; i++) await page.keyboard.press("[");
  await app.tap([300, 300]);
  await expect(page.getByText("Zoom in to draw")).toBeVisible();
  await app.press("Step");
  await page.keyboard.press(" ");
  await app.reaches(5);
});

test("a refused rule is in its field only while it is marked", async ({ app, page }) => {
  await app.open(empty);
  await app.press("Settings");
  await app.type("Rule", "B9/S");
  const field = page.getByLabel("Rule", { exact: true });
  await expect(field).toHaveAttribute("aria-invalid", "true");
  await expect(field).toHaveValue("B9/S");
  await app.press("Step");
  await expect(field).toHaveValue("B3/S23");
});

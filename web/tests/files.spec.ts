import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { expect } from "@playwright/test";
import { program } from "../bench/serve.js";
import { shareLit } from "./pixels";
import { commandLine, test } from "./support";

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

test("opens a forum's post from the field for pasting @phone", async ({ app, page }) => {
  await app.open("paused=1");
  await app.press("Settings");
  await page.getByLabel("Pattern text").pressSequentially("Nice find\nx = 3, y = 3\nbo$2bo$3o!");
  await app.press("Open the text");
  await expect(app.population).toHaveText("5");
  await expect(app.generation).toHaveText("0");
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

test("a dropped picture becomes cells", async ({ app, page }) => {
  await app.open("paused=1");
  for (const [type, ground, figure, population] of [
    ["image/png", "white", "navy", "60"],
    ["image/png", "transparent", "white", "66"],
    ["image/jpeg", "black", "yellow", "72"],
  ] as const) {
    await page.evaluate(
      async ([type, ground, figure, width]) => {
        const canvas = Object.assign(document.createElement("canvas"), { width: 40, height: 30 });
        const context = canvas.getContext("2d") as CanvasRenderingContext2D;
        context.fillStyle = ground;
        context.fillRect(0, 0, 40, 30);
        context.fillStyle = figure;
        context.fillRect(8, 8, Number(width) / 6, 6);
        const blob = await new Promise<Blob | null>((done) => canvas.toBlob(done, type, 1));
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([blob as Blob], "picture"));
        document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
      },
      [type, ground, figure, population] as const,
    );
    await expect(app.population).toHaveText(population);
  }
  await expect(page.getByText("light pixels")).toBeVisible();
});

test("a bad file gets a message and changes nothing", async ({ app, page }) => {
  await app.open("pattern=pulsar&paused=1");
  for (const [text, message] of [
    ["x = 3, y = 1\n0o!", "dropped.txt, line 2, column 1"],
    ["x = 1, y = 1, rule = Codd\nA!", "Codd"],
  ]) {
    await app.deliver("drop", text);
    await expect(page.getByRole("alert")).toContainText(message, { ignoreCase: true });
  }
  await app.step(3);
  await expect(app.population).toHaveText("48");
});

for (const [pattern, button, ending, generations] of [
  ["pulsar", "Save a GIF", "gif"],
  ["glider", "Save STL", "stl", "9"],
  ["bays-glider-4555", "Save vox", "vox"],
]) {
  test(`${button} gives what the command line does @phone`, async ({ app }, info) => {
    const path = info.outputPath(`expected.${ending}`);
    execFileSync(program, [
      "render",
      pattern,
      "-o",
      path,
      ...(generations ? ["-g", generations] : []),
    ]);
    await app.open(`pattern=${pattern}&paused=1`);
    await app.panel("Share");
    await app.page.getByLabel("Take").selectOption("everything");
    if (generations) await app.type("Length", generations);
    const { name, bytes } = await app.downloaded(button);
    expect([name.slice(-3), bytes]).toEqual([ending, readFileSync(path)]);
  });
}

test("a GIF and a model are of what is in view @phone", async ({ app, page }) => {
  await app.open("pattern=gosper-gun&paused=1");
  await app.press("More tools");
  await app.goTo("3000");
  await expect(app.generation).toHaveText("3000");
  await app.panel("Share");
  await expect(page.getByAltText("Preview")).toBeVisible();
  await app.type("Length", "1,000");
  await app.type("Step size", "500");
  const { bytes: gif } = await app.downloaded("Save a GIF");
  const free = await page.getByRole("main").boundingBox();
  // All of it is 750 cells square, which would leave a pixel for each.
  expect(gif.readUInt16LE(6) / gif.readUInt16LE(8)).toBeCloseTo(free.width / free.height, 0);
  expect(await shareLit(page, gif)).toBeGreaterThan(0.012);

  await app.open("rule=5766&size=8x8x8&fill=1&paused=1");
  await app.panel("View");
  await page.getByLabel("Cut top").fill("50");
  await app.panel("Share");
  const cubes = async () => {
    const { bytes } = await app.downloaded("Save vox");
    return bytes.readUInt32LE(bytes.indexOf("XYZI") + 12);
  };
  expect(await cubes()).toBe(256);
  await app.panel("View");
  await page.getByRole("switch", { name: "One slice" }).click();
  await app.panel("Share");
  expect(await cubes()).toBe(64);
  const { bytes: slice } = await app.downloaded("Save a GIF");
  expect(await shareLit(page, slice)).toBeGreaterThan(0.9);
});

test("a refused text stays in its field, and a link can be pasted @phone", async ({
  app,
  page,
}) => {
  await app.open("pattern=pulsar&paused=1");
  await app.panel("Share");
  await app.press("Copy a link");
  const link = await page.getByLabel("Link", { exact: true }).inputValue();
  await app.press("Step");
  await expect(page.getByLabel("Link", { exact: true })).toBeHidden();
  const field = page.getByLabel("Pattern text");
  for (const [text, message] of [
    ["x = 3, y = 1\n0o!", "line 2"],
    ["https://example.org/glider.rle", "not a Petri link"],
  ]) {
    await field.fill(text);
    await app.press("Open the text");
    await expect(page.getByRole("alert")).toContainText(message);
    await app.panel("Settings");
    await expect(field).toHaveValue(text);
  }
  await field.fill(link);
  await app.press("Open the text");
  await expect(app.population).toHaveText("48");
  await app.deliver("paste", "https://example.org/petri/?pattern=acorn&paused=1");
  await expect(app.population).toHaveText("7");
});

test("a pattern waits for its rule file, and keeps it", async ({ app, page }) => {
  await app.open("pattern=glider&paused=1");
  await app.deliver("drop", "x = 1, y = 1, rule = Spread\nB!");
  await expect(page.getByText("Spread.rule")).toBeVisible();
  await app.deliver(
    "drop",
    "@RULE Spread\n@TABLE\nn_states:3\nneighborhood:oneDimensional\nsymmetries:reflect\n0202\n",
  );
  await expect(app.population).toHaveText("1");
  await app.step(2);
  await expect(app.population).toHaveText("5");
  const saved = await app.saved();
  await app.open("pattern=glider&paused=1");
  await app.deliver("drop", saved);
  await expect(app.generation).toHaveText("2");
  await app.step(1);
  await expect(app.population).toHaveText("7");
});

for (const rule of ["Bosco", "LifeSuper", "3DR2,C2,S20-50,B25-35"]) {
  test(`${rule} runs as on the command line`, async ({ app }) => {
    const size = rule.startsWith("3D") ? "20x16x12" : "90x70";
    await app.open(`rule=${rule}&size=${size}&seed=1&paused=1`);
    await app.step(3);
    expect(await app.saved()).toBe(
      commandLine("-r", rule, "--size", size, "--seed=1", "-g3", "-o-"),
    );
  });
}

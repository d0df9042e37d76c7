import { expect, test, vi } from "vitest";
import { nameOf } from "../src/app/keys";
import { linkedStart } from "../src/app/starts";
import { Lens } from "../src/camera";
import { writeLink } from "../src/keep/link";
import { countText, scaled } from "../src/ui/format";

const view = { width: 391, height: 757, top: 50, right: 0, bottom: 120, pixelRatio: 2.625 };

test("zooming keeps the cell under the pointer, however far from the origin", () => {
  for (const tiling of ["squares", "hexagons"] as const) {
    const lens = new Lens({ x: (2n ** 59n + 1n) << 16n, y: -(3n ** 45n), scale: 9 }, view, tiling);
    const closer = new Lens(lens.zoomed(7, [31, 402]), view, tiling);
    expect(closer.cellAt([31, 402])).toEqual(lens.cellAt([31, 402]));
    expect(closer.cellAt([31 + 63, 402]).x).toBe(lens.cellAt([31, 402]).x + 1n);
  }
});

test("a hexagon's six neighbours are equally far from it", () => {
  const lens = new Lens({ x: 0n, y: 0n, scale: 10 }, view, "hexagons");
  for (const [x, y] of [
    [-1n, -1n],
    [0n, -1n],
    [-1n, 0n],
    [1n, 0n],
    [0n, 1n],
    [1n, 1n],
  ]) {
    const [left, top] = lens.spotOf({ x, y });
    expect(Math.hypot(left - lens.centre[0], top - lens.centre[1])).toBeCloseTo(10);
  }
});

test("numbers are whole below 10^12", () => {
  expect(countText("999999999999")).toBe("999999999999");
  expect(countText("1230000000000")).toBe("1.23e12");
  expect([scaled(20), scaled(999_900), scaled(0.5)]).toEqual(["20 ", "1 M", "0.5 "]);
});

test("a plus in a link's rule stays a plus", async () => {
  const start = await linkedStart(new URLSearchParams("rule=Star+Wars:T30+5,20"));
  expect(start.rule).toBe("Star Wars:T30+5,20");
});

test("a link is as long as Firefox allows, and no longer", () => {
  vi.stubGlobal("location", { origin: "https://example.org", pathname: "/" });
  const link = (bytes) => writeLink(new Uint8Array(bytes), new URLSearchParams("at=0_0"), false);
  const room = Math.floor(((1_048_576 - link(0).length) * 3) / 4);
  expect(link(room).length).toBeOneOf([1_048_575, 1_048_576]);
  expect(() => link(room + 1)).toThrow("too large for a link");
});

test("a sign typed with Option or AltGr is a shortcut, and Alt with a key is the browser's", () => {
  const withAlt = (key, code, ctrlKey = false) => nameOf({ key, code, altKey: true, ctrlKey });
  expect(withAlt("[", "Digit5"), "a German Mac").toBe("[");
  expect(withAlt("]", "Digit9", true), "German Windows").toBe("]");
  for (const [key, code] of [
    ["d", "KeyD"],
    ["5", "Digit5"],
    ["[", "BracketLeft"],
    ["ArrowLeft", "ArrowLeft"],
  ]) {
    expect(withAlt(key, code), code).toBeUndefined();
  }
});

import { expect, test } from "vitest";
import { cellAt, place, screenGrids } from "../src/render/layout";
import { countText, scaled } from "../src/ui/format";
import { linkedStart } from "../src/ui/starts";
import { Pacer } from "../src/worker/pacer";

function generationsInTenSeconds(speed, msBetweenLooks) {
  const pacer = new Pacer();
  pacer.setSpeed(speed, 0);
  let total = 0;
  for (let now = 0; now <= 10_000; now += msBetweenLooks) {
    const due = pacer.due(now);
    if (due > 0) pacer.record(due, now, now);
    total += due;
  }
  return total;
}

test("the pace does not depend on how often the clock is read", () => {
  for (const speed of [1, 20, 1000]) {
    for (const interval of [2, 8, 50]) {
      expect(generationsInTenSeconds(speed, interval)).toBe(speed * 10);
    }
  }
});

test("a soup's grid covers the window", () => {
  const view = { width: 391, height: 757, top: 50, bottom: 120, pixelRatio: 2.625 };
  const { x, y } = screenGrids(view).forSoup;
  const placement = place(view, { extent: [x, y, 1], followsScreen: true });
  expect(cellAt({ x: 0, y: 0 }, view, placement)).toEqual({ x: 0, y: 0 });
  expect(cellAt({ x: 390.9, y: 756.9 }, view, placement)).toEqual({ x: x - 1, y: y - 1 });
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

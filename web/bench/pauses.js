/** Runs in the page before the app does. */
function watchPage() {
  const seen = { longest: 0, pauses: [], pressedAt: 0 };
  globalThis.seen = seen;
  new PerformanceObserver((list) => {
    for (const { duration } of list.getEntries()) seen.longest = Math.max(seen.longest, duration);
  }).observe({ type: "longtask" });
  addEventListener("keydown", ({ timeStamp }) => Object.assign(seen, { pressedAt: timeStamp }));
  globalThis.Worker = class extends Worker {
    constructor(...details) {
      super(...details);
      this.addEventListener("message", ({ data }) => {
        if (data.activity === "idle") seen.pauses.push(performance.now() - seen.pressedAt);
      });
    }
  };
}

/**
 * Runs a start flat out, and pauses it twenty times.
 * @param {import("@playwright/test").Page} page
 * @param {string} url
 * @param {string | undefined} file A pattern to run in steps of 2^48, which never end.
 * @returns {Promise<{longest: number, pauses: number[]}>}
 */
export async function measurePauses(page, url, file) {
  await page.addInitScript(watchPage);
  await page.goto(`${url}&paused=1`);
  await page.locator("[aria-busy=false]").waitFor();
  if (file) {
    const [chooser] = await Promise.all([
      page.waitForEvent("filechooser"),
      page.keyboard.press("Control+o"),
    ]);
    await chooser.setFiles(file);
  }
  await page.getByLabel("Speed").press("End");
  if (file) await page.getByLabel("Speed").press("ArrowLeft");
  await page.waitForTimeout(2000);
  await page.evaluate(() => Object.assign(globalThis.seen, { longest: 0 }));
  for (let round = 1; round <= 20; round++) {
    await page.keyboard.press(" ");
    await page.waitForTimeout(400 + 7 * round);
    await page.keyboard.press(" ");
    await page.waitForFunction((count) => globalThis.seen.pauses.length >= count, round, {
      polling: 50,
    });
  }
  return page.evaluate(() => globalThis.seen);
}

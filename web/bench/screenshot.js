// Saves a picture of the app: screenshot.js QUERY GENERATIONS FILE

import { chromium, expect } from "@playwright/test";
import { launchOptions, serve } from "./serve.js";

const [query, generations, path] = process.argv.slice(2);
const server = await serve();
const browser = await chromium.launch(launchOptions);
try {
  const page = await browser.newPage({ viewport: { width: 900, height: 620 } });
  await page.goto(`${server.url}?${query}`);
  await page.locator("[aria-busy=false]").waitFor();
  for (let done = 1; done <= Number(generations); done++) {
    await page.keyboard.press("n");
    await expect(page.getByLabel("Generation", { exact: true })).toHaveText(String(done));
  }
  await page.screenshot({ path });
} finally {
  await browser.close();
  server.stop();
}

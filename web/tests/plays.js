// Fails unless every <petri-view> in a file plays: plays.js FILE

import { pathToFileURL } from "node:url";
import { chromium } from "@playwright/test";
import { launchOptions } from "../bench/serve.js";

const browser = await chromium.launch(launchOptions);
try {
  const page = await browser.newPage();
  await page.goto(pathToFileURL(process.argv[2]).href);
  await page.waitForFunction(() => {
    const views = [...document.querySelectorAll("petri-view")];
    return views.length > 0 && views.every((view) => view.generation > 2 && view.population > 0);
  });
} finally {
  await browser.close();
}

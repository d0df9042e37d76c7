import { defineConfig } from "@playwright/test";
import { launchOptions } from "./bench/serve.js";

export default defineConfig({
  testDir: "tests",
  testMatch: /(?<!browsers)\.spec\.ts$/,
  workers: 1,
  timeout: 90_000,
  expect: { timeout: 20_000 },
  reporter: "list",
  use: { launchOptions, actionTimeout: 20_000 },
  projects: [
    // What is tagged @phone meets a mouse and a large window in the native project.
    { name: "desktop", grepInvert: /@phone/, use: { viewport: { width: 1100, height: 700 } } },
    {
      name: "phone",
      grep: /@phone/,
      use: { viewport: { width: 390, height: 760 }, hasTouch: true, isMobile: true },
    },
    {
      name: "native",
      // These start a server of their own, or are about the page alone.
      testIgnore: /(native|package|safari|starting)\.spec\.ts$/,
      grepInvert: /@wasm/,
      use: { viewport: { width: 1100, height: 700 }, serveOptions: ["--native"] },
    },
    ...["webkit", "firefox"].map((name) => ({ name, testMatch: "browsers.spec.ts" })),
  ],
});

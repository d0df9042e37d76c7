import { execSync } from "node:child_process";
import { defineConfig } from "@playwright/test";

export const launchOptions = {
  executablePath: execSync("command -v chromium").toString().trim(),
  args: ["--disable-background-networking", "--disable-component-update", "--disable-quic"],
};

export default defineConfig({
  testDir: "tests",
  testMatch: "*.spec.ts",
  workers: 1,
  timeout: 90_000,
  expect: { timeout: 20_000 },
  reporter: "list",
  use: { launchOptions },
  projects: [
    { name: "desktop", use: { viewport: { width: 1100, height: 700 } } },
    {
      name: "phone",
      grep: /@phone/,
      use: { viewport: { width: 390, height: 760 }, hasTouch: true, isMobile: true },
    },
  ],
});

import { createHash } from "node:crypto";
import { cpSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Plugin } from "vite";
import { defineConfig } from "vitest/config";
import { engineFolder, siteFolder } from "./folders.js";
import { bundle } from "./package/bundle.js";

const worker = "service-worker.js";

function addEngine(): Plugin {
  return {
    name: "add-engine",
    writeBundle: (): void => cpSync(engineFolder, join(siteFolder, "engine"), { recursive: true }),
  };
}

/** It is for other pages, so it comes after the list of what the app keeps for use offline. */
function addView(): Plugin {
  return {
    name: "add-view",
    writeBundle: {
      sequential: true,
      handler: (): Promise<void> => bundle("petri-view", "iife", siteFolder),
    },
  };
}

/** Tells the service worker which files make up the site. */
function listSite(): Plugin {
  return {
    name: "list-site",
    writeBundle({ dir = "" }): void {
      const files = readdirSync(dir, { recursive: true, encoding: "utf8" })
        .filter((file) => file !== worker && statSync(join(dir, file)).isFile())
        .sort();
      const hash = createHash("sha256");
      for (const file of files) hash.update(readFileSync(join(dir, file)));
      const site = {
        edition: hash.digest("hex").slice(0, 16),
        files: files.map((file) => (file === "index.html" ? "./" : file)),
      };
      const path = join(dir, worker);
      writeFileSync(path, `const site=${JSON.stringify(site)};${readFileSync(path, "utf8")}`);
    },
  };
}

// The mode `page` leaves out all that needs Emscripten.
export default defineConfig(({ mode }) => ({
  base: "./",
  plugins: mode === "page" ? [listSite()] : [addEngine(), listSite(), addView()],
  build: {
    outDir: siteFolder,
    emptyOutDir: true,
    target: "es2022",
    rollupOptions: {
      input: ["index.html", "src/service-worker.ts"],
      output: {
        entryFileNames: ({ name }): string =>
          `${name}.js` === worker ? worker : "assets/[name]-[hash].js",
      },
    },
  },
  worker: { format: "es" },
  test: { include: ["tests/*.test.ts"] },
}));

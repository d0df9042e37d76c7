// Builds the npm package into build/npm.

import { execFileSync } from "node:child_process";
import { copyFileSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { build } from "vite";

const path = (name) => fileURLToPath(new URL(`../../${name}`, import.meta.url));
const outDir = path("build/npm");
rmSync(outDir, { recursive: true, force: true });

for (const [name, format] of [
  ["index", "es"],
  ["petri-view", "iife"],
]) {
  await build({
    configFile: false,
    publicDir: false,
    // A page that names no encoding would garble anything else.
    esbuild: { charset: "ascii" },
    resolve: { alias: { "petri-engine": path("build/wasm-single/bin/petri_package.js") } },
    build: {
      outDir,
      emptyOutDir: false,
      target: "es2022",
      lib: {
        entry: path(`web/package/src/${name}.ts`),
        formats: [format],
        name: "Petri",
        fileName: () => `${name}.js`,
      },
    },
  });
}
execFileSync(path("web/node_modules/.bin/tsc"), ["-p", path("web/package")], { stdio: "inherit" });

const [, version] = readFileSync(path("CMakeLists.txt"), "utf8").match(/petri VERSION (\S+)/);
const manifest = JSON.parse(readFileSync(path("web/package/manifest.json"), "utf8"));
writeFileSync(`${outDir}/package.json`, JSON.stringify({ ...manifest, version }, null, 2));
copyFileSync(path("LICENSE"), `${outDir}/LICENSE`);
copyFileSync(path("docs/web.md"), `${outDir}/README.md`);

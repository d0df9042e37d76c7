import { defineConfig } from "vitest/config";

export default defineConfig({
  base: "./",
  build: { outDir: "../build/share/petri/web", emptyOutDir: true, target: "es2022" },
  worker: { format: "es" },
  test: { include: ["tests/*.test.ts"] },
});

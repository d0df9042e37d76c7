// The app starts whatever goes wrong with threads, and otherwise names the true cause.

import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { expect } from "@playwright/test";
import { siteFolder } from "../folders.js";
import { App, test as base } from "./support";

const types = { ".js": "text/javascript", ".css": "text/css", ".html": "text/html" };
const worker = /assets\/main-.*js$/;

/** Opens the app with some files changed: to new content, to a status, or to silence. */
const test = base.extend({
  openWith: async ({ page }, use) => {
    let changes = [];
    const host = createServer((request, response) => {
      const path = join(siteFolder, request.url.split("?")[0].replace(/\/$/, "/index.html"));
      const change = changes.find(([name]) => name.test(path))?.[1] ?? ((bytes) => bytes);
      const body = existsSync(path) ? change(readFileSync(path)) : 404;
      if (body === "silence") return;
      response.writeHead(typeof body === "number" ? body : 200, {
        "Content-Type": types[extname(path)] ?? "application/octet-stream",
        "Cross-Origin-Opener-Policy": "same-origin",
        "Cross-Origin-Embedder-Policy": "require-corp",
      });
      response.end(typeof body === "number" ? "" : body);
    }).listen(0, "127.0.0.1");
    await once(host, "listening");
    await page.addInitScript(() => {
      Object.defineProperty(navigator, "hardwareConcurrency", { value: 2 });
    });
    await use(async (...given) => {
      changes = given;
      const app = new App(page, `http://127.0.0.1:${host.address().port}/`);
      await app.open("pattern=pulsar&paused=1");
      return app;
    });
    host.close();
    host.closeAllConnections();
  },
});

const inWorker = (script) => [worker, (bytes) => `(${script})();${bytes}`];

async function expectRunning(app, threads) {
  await app.step(1);
  await expect(app.population).toHaveText("56");
  await app.panel("Settings");
  await expect(app.page.getByLabel("Workers").locator("option")).toHaveCount(threads);
  await expect(app.page.getByRole("alert")).toHaveCount(0);
}

test("threads start where they can", async ({ openWith }) => {
  await expectRunning(await openWith(), 2);
});

for (const [fault, change] of [
  ["is missing", [/threads\.wasm$/, () => 404]],
  ["is damaged", [/threads\.wasm$/, (bytes) => bytes.subarray(0, 9999)]],
  ["never arrives", [/threads\.wasm$/, () => "silence"]],
  [
    "cannot share memory",
    inWorker(() => {
      WebAssembly.Memory = new Proxy(WebAssembly.Memory, {
        construct(Memory, [options]) {
          if (options.shared) throw new TypeError("Shared memory is disabled");
          return new Memory(options);
        },
      });
    }),
  ],
  [
    "loads, but fails at its first work",
    [
      /threads\.js$/,
      (bytes) =>
        String(bytes).replace(
          /export default (\w+)/,
          `export default async (options) => {
            const engine = await $1(options);
            if (engine.Player) engine.Player.prototype.obey = () => null.x;
            return engine;
          }`,
        ),
    ],
  ],
  [
    "has helpers that throw",
    [
      /threads(\.worker)?\.js$/,
      (bytes) => `if (self.name || location.href.includes("threads")) null.x;${bytes}`,
    ],
  ],
  [
    "has helpers that never answer",
    inWorker(() => {
      Worker.prototype.postMessage = () => {};
    }),
  ],
]) {
  test(`one thread takes over if the threaded engine ${fault}`, async ({ openWith }) => {
    await expectRunning(await openWith(change), 1);
  });
}

test("a large maximum of memory is refused, and a smaller one serves", async ({ openWith }) => {
  const app = await openWith(
    inWorker(() => {
      WebAssembly.Memory = new Proxy(WebAssembly.Memory, {
        construct(Memory, [options]) {
          if (options.maximum > 8192) throw new RangeError("Out of memory");
          return new Memory(options);
        },
      });
    }),
  );
  await expectRunning(app, 2);
  await app.deliver("drop", "x = 1, y = 1\n900000000000o!");
  await expect(app.page.getByRole("alert")).toContainText("256 MiB");
});

for (const [cause, change] of [
  ["single.wasm could not be loaded (the server answered 503)", [/\.wasm$/, () => 503]],
  ["has no WebAssembly", inWorker(() => delete self.WebAssembly)],
  [
    "has no SIMD",
    inWorker(() => {
      WebAssembly.validate = () => false;
    }),
  ],
  [
    "no memory",
    inWorker(() => {
      WebAssembly.Memory = class {
        constructor() {
          throw new RangeError("Out of memory");
        }
      };
    }),
  ],
]) {
  test(`with no engine, the page says "${cause}"`, async ({ openWith, page }) => {
    await openWith(change);
    await expect(page.getByRole("alert")).toContainText(cause);
  });
}

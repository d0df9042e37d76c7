// Fetches and starts one build of the engine. Each step that can fail says why it did.

import { causeOf } from "../errors";
import { decode, encode, type Player, type WasmModule } from "../message";

interface Glue {
  default(options: object): Promise<WasmModule>;
}

const pagesPerMebibyte = 16;
/** As bindings/wasm/CMakeLists.txt has it. */
const initialMebibytes = 16;
/** iOS refuses a large maximum although none of it is used yet, so smaller ones are tried. */
const maximumMebibytes = [2048, 1024, 512, 256];
/** Of the memory, what the cells may take. The rest is for undo, files and pictures. */
const shareForCells = 3 / 8;

/** The smallest module that uses SIMD: one type, of a function that takes a vector. */
const simdProbe = Uint8Array.of(0, 0x61, 0x73, 0x6d, 1, 0, 0, 0, 1, 5, 1, 0x60, 1, 0x7b, 0);

function requireWebAssembly(): void {
  if (typeof WebAssembly === "undefined") {
    throw new Error("this browser has no WebAssembly, or a mode such as Lockdown turns it off");
  }
  if (!WebAssembly.validate(simdProbe)) {
    throw new Error(
      "this browser's WebAssembly has no SIMD, which came in Safari 16.4, Firefox 89 and Chrome 91",
    );
  }
}

function reserveMemory(shared: boolean): { memory: WebAssembly.Memory; mebibytes: number } {
  let refusal: unknown;
  for (const mebibytes of maximumMebibytes) {
    try {
      const initial = initialMebibytes * pagesPerMebibyte;
      const maximum = mebibytes * pagesPerMebibyte;
      return { memory: new WebAssembly.Memory({ initial, maximum, shared }), mebibytes };
    } catch (error) {
      refusal = error;
    }
  }
  throw new Error(`the browser gave the engine no memory (${refusal}); close some tabs`);
}

function failedDownload(url: string, error: unknown): never {
  throw new Error(`${url} could not be loaded (${causeOf(error)})`);
}

async function download(url: string, onProgress: () => void): Promise<ArrayBuffer> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  const reader = response.body?.getReader();
  const chunks: BlobPart[] = [];
  for (let read = await reader?.read(); read?.value; read = await reader?.read()) {
    chunks.push(read.value);
    onProgress();
  }
  return new Blob(chunks).arrayBuffer();
}

export async function loadPlayer(
  folder: string,
  threads: number,
  onProgress: () => void,
): Promise<Player> {
  requireWebAssembly();
  const { memory, mebibytes } = reserveMemory(threads > 1);
  const stem = folder + (threads > 1 ? "threads" : "single");
  const [glue, wasmBinary]: [Glue, ArrayBuffer] = await Promise.all([
    import(/* @vite-ignore */ `${stem}.js`).catch((error) => failedDownload(`${stem}.js`, error)),
    download(`${stem}.wasm`, onProgress).catch((error) => failedDownload(`${stem}.wasm`, error)),
  ]);
  const engine = await glue.default({
    wasmBinary,
    wasmMemory: memory,
    helpers: threads - 1,
    locateFile: (name: string): string => folder + name,
  });
  const player = new engine.Player(mebibytes * shareForCells, threads);
  // An engine that loads may still fail at its first real work.
  const answer = player.obey(encode({ type: "status", id: 0 }));
  const { problem } = answer ? decode(answer) : {};
  if (problem) throw new Error(problem.message);
  return player;
}

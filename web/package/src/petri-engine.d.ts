/** What bindings/wasm builds. */
declare module "petri-engine" {
  export default function load(options: object): Promise<import("../../src/message").WasmModule>;
}

/** Its WebAssembly, in base 64. */
declare module "petri-engine-bytes" {
  const base64: string;
  export default base64;
}

/** What bindings/wasm/package.cpp builds. */
declare module "petri-engine" {
  export interface Specimen {
    ask(request: object): { value?: unknown; problem?: { message: string } };
    delete(): void;
  }

  export default function load(): Promise<{ Specimen: new () => Specimen }>;
}

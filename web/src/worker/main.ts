import type { Command, Report } from "../protocol";
import { loadEngine } from "./engine";
import { Player } from "./player";

function send(report: Report, transfer: Transferable[] = []): void {
  self.postMessage(report, { transfer });
}

let player: Player | undefined;

async function load(folder: string, lock: string): Promise<void> {
  // Held for as long as this worker lives, so the page can tell when it has died.
  await new Promise((held) => {
    const hold = (): Promise<never> => new Promise(() => held(true));
    (navigator.locks?.request(lock, hold) ?? Promise.reject()).catch(held);
  });
  try {
    const { session, mostThreads } = await loadEngine(folder);
    player = new Player(session, send);
    send({ type: "ready", mostThreads });
  } catch (error) {
    send({ type: "failure", message: `Petri needs WebAssembly with SIMD, and got: ${error}` });
  }
}

self.onmessage = ({ data }: MessageEvent<Command>): void => {
  if (data.type === "load") void load(data.folder, data.lock);
  else player?.obey(data);
};

import type { Command, Report } from "../protocol";
import { loadEngine } from "./engine";
import { Player } from "./player";

function send(report: Report, transfer: Transferable[] = []): void {
  self.postMessage(report, { transfer });
}

let player: Player | undefined;

async function load(folder: string): Promise<void> {
  try {
    const { session, presets, mostThreads } = await loadEngine(folder);
    player = new Player(session, send);
    send({ type: "ready", presets, mostThreads });
  } catch (error) {
    send({ type: "failure", message: `Petri needs WebAssembly with SIMD, and got: ${error}` });
  }
}

self.onmessage = ({ data }: MessageEvent<Command>): void => {
  if (data.type === "load") void load(data.folder);
  else player?.obey(data);
};

import { causeOf } from "../errors";
import { gzipped } from "../keep/gzip";
import type { Kept, Report } from "../protocol";
import type { Command, Engine, Load, Notice } from "./commands";
import { loadPlayer } from "./loader";
import { connect } from "./native-engine";
import { runPlayer } from "./wasm-engine";

let engine: Engine | undefined;
/** The requests whose answers are to be compressed. */
const compressing = new Set<number | undefined>();

function send(notice: Notice, transfer: Transferable[] = []): void {
  self.postMessage(notice, { transfer });
}

async function pass(report: Report): Promise<void> {
  if (compressing.delete(report.id) && report.value) {
    const written = report.value as Pick<Kept, "bytes" | "marks">;
    try {
      for (const file of [written, ...(written.marks ?? [])])
        if (file.bytes) file.bytes = await gzipped(file.bytes);
    } catch (error) {
      report.value = undefined;
      report.problem = { subject: "other", message: `the file could not be compressed (${error})` };
    }
  }
  send({ type: "report", ...report }, report.scene ? [report.scene.frame.bytes.buffer] : []);
}

async function load({ address, folder, threads, lock }: Load): Promise<void> {
  // Held for as long as this worker lives, so the page can tell when it has died.
  await new Promise((held) => {
    const hold = (): Promise<never> => new Promise(() => held(true));
    (navigator.locks?.request(lock, hold) ?? Promise.reject()).catch(held);
  });
  try {
    engine = address
      ? await connect(address, pass, (isLost) => send({ type: "connection", isLost }))
      : runPlayer(await loadPlayer(folder, threads, () => send({ type: "loading" })), pass);
    send({ type: "ready" });
  } catch (error) {
    const cause = causeOf(error);
    send({ type: "failure", message: `The engine could not start: ${cause}.` });
  }
}

self.onmessage = ({ data }: MessageEvent<Command>): void => {
  if (data.type === "load engine") {
    void load(data);
    return;
  }
  if (data.gzip) compressing.add(data.id);
  engine?.(data);
};

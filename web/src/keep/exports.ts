// What leaves the app: pattern files, pictures, models, videos and links.

import type { Controller } from "../app/controller";
import type { Medium } from "../app/state";
import { download } from "./files";
import { describeView, writeLink } from "./link";

function fileName({ state }: Controller, ending: string): string {
  const name = state.world?.title
    .split(" · ")[0]
    ?.toLowerCase()
    .match(/[\p{L}\p{N}]+/gu)
    ?.join("-");
  return (name?.slice(0, 60) || "petri") + ending;
}

export async function savePattern(app: Controller, format?: string, gzip = false): Promise<void> {
  const written = await app.valueOf(app.engine.ask("write", { format, gzip }));
  if (!written) return;
  download(new Blob([written.bytes]), fileName(app, `${written.ending}${gzip ? ".gz" : ""}`));
  if (written.warnings.length > 0) app.store.tell(`Saved, but ${written.warnings.join("; ")}`);
}

export function savePicture(app: Controller): void {
  app.viewfinder.stage.canvas.toBlob((blob) => {
    if (blob) download(blob, fileName(app, ".png"));
    else app.store.complain("The browser could not make the picture.");
  });
}

/** Made in an engine of its own, from the cells as they are now. */
export function saveRendering(app: Controller, medium: Medium, generations: string): Promise<void> {
  const { yaw, pitch } = app.viewfinder.orbit;
  const { preferences, world } = app.state;
  const stacks = medium !== "gif" && world?.dimensions === 2;
  return app.finder.search(medium, async (engine) => {
    if (!(await app.finder.copyTo(engine, false))) return false;
    const shot = {
      generations: stacks ? generations || "24" : (medium === "gif" && generations) || undefined,
      colours: preferences,
      yaw: (yaw * 180) / Math.PI,
      pitch: (pitch * 180) / Math.PI,
      byAge: preferences.colouring === "age",
    };
    const bytes = await app.valueOf(engine.ask("render", { medium, shot }));
    if (bytes) download(new Blob([bytes]), fileName(app, `.${medium}`));
    return false;
  });
}

export async function makeLink(app: Controller): Promise<string | undefined> {
  const written = await app.valueOf(app.engine.ask("write", { gzip: true }));
  try {
    return (
      written &&
      writeLink(written.bytes, describeView(app.state, app.viewfinder), !app.state.playing)
    );
  } catch (error) {
    app.store.complain(error instanceof Error ? error.message : String(error));
    return undefined;
  }
}

/** Best first. Phones and video editors open MP4, and above all H.264, where they refuse WebM. */
const videoTypes = ["video/mp4;codecs=avc1", "video/mp4", "video/webm"];

let recorder: MediaRecorder | undefined;

export function toggleRecording(app: Controller): void {
  if (recorder) {
    recorder.stop();
    return;
  }
  const { stage } = app.viewfinder;
  const chunks: Blob[] = [];
  const mimeType = videoTypes.find((type) => globalThis.MediaRecorder?.isTypeSupported(type));
  if (!mimeType) {
    app.store.complain("This browser cannot record video.");
    return;
  }
  recorder = new MediaRecorder(stage.canvas.captureStream(30), {
    mimeType,
    videoBitsPerSecond: 12e6,
  });
  // A canvas gives a video no frames while nothing is painted.
  const pulse = setInterval(() => stage.repaint(), 200);
  recorder.ondataavailable = ({ data }): void => void chunks.push(data);
  let failure: string | undefined;
  recorder.onerror = ({ error }): void => {
    failure = error?.message || "its encoder failed";
  };
  recorder.onstop = (): void => {
    clearInterval(pulse);
    recorder = undefined;
    app.store.update({ recording: false });
    const video = new Blob(chunks, { type: mimeType });
    if (video.size > 0) download(video, fileName(app, mimeType.includes("mp4") ? ".mp4" : ".webm"));
    if (failure) app.store.complain(`The browser stopped recording: ${failure}`);
    else if (video.size === 0) app.store.complain("The recording was too short to hold a frame.");
  };
  recorder.start(1000);
  app.store.update({ recording: true, panel: undefined });
}

import type { Controller } from "../app/controller";
import { copyPicture, fileName } from "./exports";
import { download } from "./files";

/** Best first. Phones and video editors open MP4, and above all H.264, where they refuse WebM. */
const videoTypes = ["video/mp4;codecs=avc1", "video/mp4", "video/webm"];
const framesPerSecond = 30;

let recorder: MediaRecorder | undefined;

export async function startRecording(app: Controller): Promise<void> {
  const mimeType = videoTypes.find((type) => globalThis.MediaRecorder?.isTypeSupported(type));
  if (!mimeType) {
    app.store.complain("This browser cannot record video.");
    return;
  }
  // The video's size is the picture's, once the panel has gone and the picture is painted again.
  app.store.update({ recording: true, panel: undefined });
  await app.viewfinder.upToDate();
  if (app.state.recording) record(app, mimeType);
}

export function stopRecording(app: Controller): void {
  if (recorder) recorder.stop();
  else app.store.update({ recording: false });
}

function record(app: Controller, mimeType: string): void {
  const canvas = copyPicture(app);
  const copier = setInterval(() => copyPicture(app, canvas), 1000 / framesPerSecond);
  const chunks: Blob[] = [];
  const began = performance.now();
  let failure: string | undefined;
  recorder = new MediaRecorder(canvas.captureStream(), { mimeType, videoBitsPerSecond: 12e6 });
  recorder.ondataavailable = ({ data }): void => void chunks.push(data);
  recorder.onerror = ({ error }): void => {
    failure = error?.message || "its encoder failed";
  };
  recorder.onstop = (): void => {
    clearInterval(copier);
    recorder = undefined;
    app.store.update({ recording: false });
    const video = new Blob(chunks, { type: mimeType });
    if (video.size > 0) void save(app, video, performance.now() - began);
    if (failure) app.store.complain(`The browser stopped recording: ${failure}`);
    else if (video.size === 0) app.store.complain("The recording was too short to hold a frame.");
  };
  recorder.start(1000);
}

async function save(app: Controller, video: Blob, milliseconds: number): Promise<void> {
  if (video.type.includes("mp4")) {
    download(video, fileName(app, ".mp4"));
    return;
  }
  // A recorder writes a WebM's header before it knows the duration, and players then cannot seek.
  const { fixWebmDuration } = await import("@fix-webm-duration/fix");
  download(await fixWebmDuration(video, milliseconds, { logger: false }), fileName(app, ".webm"));
}

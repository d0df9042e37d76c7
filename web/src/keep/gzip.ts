// The engine has no zlib in the browser, which has its own.

import type { Bytes } from "../protocol";

/** The most bytes that a file may have, or inflate to. */
const limit = 192 * 2 ** 20;
const tooLarge =
  "the file is beyond the app's limit of 192 MiB; the command line opens larger ones";

export async function gzipped(bytes: Bytes): Promise<Bytes> {
  const stream = new Blob([bytes]).stream().pipeThrough(new CompressionStream("gzip"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

/** A file's bytes, inflated if they are gzip. */
export async function bytesOf(file: Blob): Promise<Bytes> {
  if (file.size > limit) throw new Error(tooLarge);
  const bytes = new Uint8Array(await file.arrayBuffer());
  if (bytes[0] !== 0x1f || bytes[1] !== 0x8b) return bytes;
  const reader = file.stream().pipeThrough(new DecompressionStream("gzip")).getReader();
  const chunks: Bytes[] = [];
  for (let size = 0; size <= limit; ) {
    const { value } = await reader.read().catch(() => {
      throw new Error("the gzip data is cut off or damaged");
    });
    if (!value) return new Uint8Array(await new Blob(chunks).arrayBuffer());
    chunks.push(value);
    size += value.length;
  }
  await reader.cancel();
  throw new Error(tooLarge);
}

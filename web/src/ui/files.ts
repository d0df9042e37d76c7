/** The most bytes that a file may have, or inflate to. */
const limit = 192 * 2 ** 20;
const tooLarge =
  "the file is beyond the app's limit of 192 MiB; the command line opens larger ones";

/** A file's bytes, inflated if they are gzip, since the engine here has no zlib. */
export async function bytesOf(file: Blob): Promise<Uint8Array> {
  if (file.size > limit) throw new Error(tooLarge);
  const bytes = new Uint8Array(await file.arrayBuffer());
  if (bytes[0] !== 0x1f || bytes[1] !== 0x8b) return bytes;
  const reader = file.stream().pipeThrough(new DecompressionStream("gzip")).getReader();
  const chunks: Uint8Array<ArrayBuffer>[] = [];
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

/** Hands over whatever is dropped on the page, or pasted outside a text field. */
export function watchForFiles(open: (file: Blob, name: string) => void): void {
  const take = (event: Event, data: DataTransfer | null, name: string): void => {
    event.preventDefault();
    const file = data?.files[0];
    open(file ?? new Blob([data?.getData("text/plain") ?? ""]), file?.name ?? name);
  };
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => take(event, event.dataTransfer, "the dropped text"));
  addEventListener("paste", (event) => {
    const typing = event.target instanceof Element && event.target.matches("input[type=text]");
    if (!typing) take(event, event.clipboardData, "the pasted text");
  });
}

export function pickFile(open: (file: Blob, name: string) => void): void {
  const input = Object.assign(document.createElement("input"), { type: "file" });
  input.onchange = (): void => {
    const file = input.files?.[0];
    if (file) open(file, file.name);
  };
  input.click();
}

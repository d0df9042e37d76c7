/** The first file in a drop or a paste, or else its text. */
export function blobOf(data: DataTransfer | null, name: string): [Blob, string] {
  const file = data?.files[0];
  return [file ?? new Blob([data?.getData("text/plain") ?? ""]), file?.name ?? name];
}

export function download(blob: Blob, name: string): void {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function pickFile(open: (file: Blob, name: string) => void): void {
  const input = Object.assign(document.createElement("input"), { type: "file" });
  input.onchange = (): void => {
    const file = input.files?.[0];
    if (file) open(file, file.name);
  };
  input.click();
}

// The engine has no image decoders in the browser, which has its own. The engine still decides
// which pixels are alive.

import type { Bytes } from "../protocol";

const maxPixels = 2 ** 25;
const signatures = [/^\x89PNG/, /^\xff\xd8\xff/, /^GIF8[79]a/, /^RIFF.{4}WEBP/s];

/** A PNG, JPEG, GIF or WebP as Netpbm's PAM. Any other file stays as it is. */
export async function withPictureDecoded(bytes: Bytes): Promise<Bytes> {
  const start = String.fromCharCode(...bytes.subarray(0, 12));
  if (!signatures.some((signature) => signature.test(start))) return bytes;
  const picture = await createImageBitmap(new Blob([bytes]), {
    colorSpaceConversion: "none",
  }).catch(() => {
    throw new Error("the picture is cut off or damaged");
  });
  const { width, height } = picture;
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const context = width * height <= maxPixels ? canvas.getContext("2d") : null;
  if (!context) {
    throw new Error(`the picture is ${width}x${height}, and the app's limit is 2^25 pixels`);
  }
  context.drawImage(picture, 0, 0);
  const header = `P7\nWIDTH ${width}\nHEIGHT ${height}\nDEPTH 4\nMAXVAL 255\nENDHDR\n`;
  const pixels = context.getImageData(0, 0, width, height).data;
  return new Uint8Array(await new Blob([header, pixels]).arrayBuffer());
}

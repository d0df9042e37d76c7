// How requests and reports travel to a session and back. src/session/json.h has the format, and
// protocol.ts, which is made from the C++, has what is in them.

import type { Bytes, Problem, Report, Requests } from "./protocol.js";

export type RequestType = keyof Requests;
export type Request = { [Type in RequestType]: { type: Type } & Requests[Type][0] }[RequestType];

export interface Answer<Value = unknown> {
  value?: Value;
  problem?: Problem;
}

/** The class in bindings/wasm. It gives nothing where there is nothing to report. */
export interface Player {
  obey(message: Bytes): Bytes | undefined;
  turn(): Bytes | undefined;
  /** The milliseconds until the next turn is due, or -1 if none is. */
  wait(): number;
  delete(): void;
}

export interface WasmModule {
  Player: new (mebibytes: number, threads: number) => Player;
}

const lengthBytes = 4;
const encoder = new TextEncoder();
const decoder = new TextDecoder();

export function encode(request: Request & { id: number; keepFrom?: number }): Bytes {
  const attachments: Uint8Array[] = [];
  let size = 0;
  const json = JSON.stringify(request, function (this: Record<string, unknown>, key, value) {
    // Node's buffers have a toJSON, which has already been applied to `value`.
    const given = this[key];
    if (typeof given === "bigint") return { $bigint: String(given) };
    if (typeof given === "number" && !Number.isFinite(given)) return String(given);
    if (typeof given === "string") return decoder.decode(encoder.encode(given)); // Mends surrogates.
    if (!(given instanceof Uint8Array)) return value;
    attachments.push(given);
    size += given.length;
    return { $bytes: [size - given.length, given.length] };
  });
  const text = encoder.encode(json);
  const message = new Uint8Array(lengthBytes + text.length + size);
  new DataView(message.buffer).setUint32(0, text.length, true);
  let offset = lengthBytes;
  for (const part of [text, ...attachments]) {
    message.set(part, offset);
    offset += part.length;
  }
  return message;
}

/** Each attachment gets a buffer of its own. */
export function decode(message: Bytes): Report {
  const end = lengthBytes + new DataView(message.buffer).getUint32(0, true);
  return JSON.parse(decoder.decode(message.subarray(lengthBytes, end)), (_key, value) => {
    if (value?.$bigint) return BigInt(value.$bigint);
    if (!value?.$bytes) return value;
    const [offset, length] = value.$bytes;
    return message.slice(end + offset, end + offset + length);
  });
}

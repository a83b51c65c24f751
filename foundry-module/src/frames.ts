// Turns a frame into bytes, unless the server would hang up on it.
import { encode } from "@msgpack/msgpack";
import type { Inbound } from "./protocol.d.ts";

const LARGEST_MIB = 8;
const DEEPEST = 1024;

/** `limit` is a key under `limit` in the language file. */
export class PastLimit extends Error {
  constructor(
    readonly limit: "size" | "depth" | "order",
    readonly most: number,
  ) {
    super(`A frame is past the limit of ${most} on its ${limit}.`);
  }
}

/** Throws `PastLimit`. */
export function packed(frame: Inbound): Uint8Array<ArrayBuffer> {
  let bytes: Uint8Array<ArrayBuffer>;
  try {
    bytes = encode(frame, { ignoreUndefined: true, maxDepth: DEEPEST });
  } catch (error) {
    throw String(error).includes("Too deep") ? new PastLimit("depth", DEEPEST) : error;
  }
  if (bytes.length > LARGEST_MIB * 2 ** 20) throw new PastLimit("size", LARGEST_MIB);
  return bytes;
}

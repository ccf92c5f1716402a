import { brotliDecompressSync, gunzipSync, inflateSync } from "node:zlib";
import { LIMITS } from "@respool/contracts";
import type { OutgoingMessage } from "@respool/core";
import { contentCodings } from "../content-coding.ts";

const UNPACKERS = new Map([
  ["gzip", gunzipSync],
  ["x-gzip", gunzipSync],
  ["deflate", inflateSync],
  ["br", brotliDecompressSync],
]);

/** A column has no header to say how it is packed. What cannot be unpacked is left for the server to refuse. */
export function unpackedBody(message: OutgoingMessage): Buffer {
  try {
    return contentCodings(message).reduceRight(
      (body, coding) => UNPACKERS.get(coding)?.(body, { maxOutputLength: LIMITS.batchBytes }) ?? body,
      message.body,
    );
  } catch {
    return message.body;
  }
}

import { encodingOf, KB, readableText } from "@respool/contracts";

export const PREVIEW_BYTES: number = 64 * KB;

export interface Preview {
  bytes: Uint8Array;
  /** Null when the bytes are not readable text. */
  text: string | null;
  isCut: boolean;
  wasGzip: boolean;
}

/** Stops at the cap, as a few kilobytes of gzip can unpack to gigabytes. */
async function unpackStart(packed: Uint8Array<ArrayBuffer>): Promise<{ bytes: Uint8Array; isCut: boolean }> {
  const reader = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip")).getReader();
  const bytes = new Uint8Array(PREVIEW_BYTES);
  let length = 0;
  for (;;) {
    // A body that was cut, or is damaged, ends in an error; what came before it is still worth showing.
    const chunk = await reader.read().catch(() => null);
    if (!chunk || chunk.done) return { bytes: bytes.subarray(0, length), isCut: !chunk };
    const room = PREVIEW_BYTES - length;
    bytes.set(chunk.value.subarray(0, room), length);
    length += chunk.value.length;
    if (length > PREVIEW_BYTES) {
      await reader.cancel().catch(() => undefined);
      return { bytes, isCut: true };
    }
  }
}

export async function previewOf(
  start: Uint8Array<ArrayBuffer>,
  size: number,
  contentType: string | null = null,
): Promise<Preview> {
  const unpacked = start[0] === 0x1f && start[1] === 0x8b ? await unpackStart(start) : null;
  const wasGzip = unpacked !== null && unpacked.bytes.length > 0;
  const { bytes, isCut } = wasGzip ? unpacked : { bytes: start, isCut: start.length < size };
  return { bytes, text: readableText(bytes, encodingOf(bytes, contentType), isCut), isCut, wasGzip };
}

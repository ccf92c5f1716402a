// In a browser this is its own decoder. On Node it is the library's, as Node 20 reads windows-1252 as Latin-1.
import { getBOMEncoding, TextDecoder } from "@exodus/bytes/encoding-browser.js";

const CHARSET = /(;\s*charset\s*=\s*"?)([^\s";]+)/i;
const UNPRINTABLE = /[^\P{Cc}\t\n\r]/u;

/** As a browser decides it: by the byte-order mark, or else the declared charset, or UTF-8 if that does not exist. */
export function encodingOf(start: Uint8Array, contentType: string | null = null): string {
  try {
    return getBOMEncoding(start) ?? new TextDecoder(CHARSET.exec(contentType ?? "")?.[2]).encoding;
  } catch {
    return "utf-8";
  }
}

/** The content type of a text that has been turned into UTF-8. */
export function withUtf8Charset(contentType: string): string {
  return contentType.replace(CHARSET, (whole, name, charset) =>
    /^utf-?8$/i.test(charset) ? whole : `${name}utf-8`,
  );
}

/** Replaces what is not text. Of bytes that were cut short, a character that the cut went through is left out. */
export function decodeText(bytes: Uint8Array, contentType: string | null = null, isCut = false): string {
  return new TextDecoder(encodingOf(bytes, contentType)).decode(bytes, { stream: isCut });
}

/** Null unless the bytes are printable text in this encoding. A byte-order mark stays in it. */
export function readableText(bytes: Uint8Array, encoding: string, isCut = false): string | null {
  try {
    const text = new TextDecoder(encoding, { fatal: true, ignoreBOM: true }).decode(bytes, { stream: isCut });
    return UNPRINTABLE.test(text) ? null : text;
  } catch {
    return null;
  }
}

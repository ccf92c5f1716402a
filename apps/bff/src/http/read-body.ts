import { LIMITS, Refusal } from "@respool/contracts";
import { sizeInWords } from "@respool/core";
import type { Request } from "express";

function inviteBody(request: Request): void {
  if (request.httpVersion === "1.1" && /100-continue/i.test(request.get("expect") ?? "")) {
    request.res?.writeContinue();
  }
}

function cutShort(): Refusal {
  return new Refusal("invalid", "The request ended before its body did.");
}

/**
 * Refuses as soon as the limit is known to be passed, and keeps the bytes as they came. Express's own
 * parsers take in the whole request before they refuse, and unpack what is compressed.
 */
export function readBytes(request: Request, maxBytes: number, tooLarge: () => Refusal): Promise<Buffer> {
  if (Number(request.get("content-length")) > maxBytes) return Promise.reject(tooLarge());
  inviteBody(request);
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let bytes = 0;
    if (request.destroyed) return reject(cutShort());
    request.on("data", (chunk: Buffer) => {
      if (bytes > maxBytes) return;
      bytes += chunk.length;
      chunks.push(chunk);
      if (bytes <= maxBytes) return;
      // The rest is read and dropped: many clients hear no answer until they have sent everything.
      chunks.length = 0;
      reject(tooLarge());
    });
    request.on("end", () => resolve(Buffer.concat(chunks)));
    request.on("error", () => reject(cutShort()));
  });
}

function fileTooLarge(): Refusal {
  return new Refusal(
    "too-large",
    `The file is over the limit of ${sizeInWords(LIMITS.importBytes)}. Split it.`,
  );
}

/** The body as it comes, no faster than it is asked for. */
export async function* readUpload(request: Request, checkAccess: () => void): AsyncGenerator<Buffer> {
  if (Number(request.get("content-length")) > LIMITS.importBytes) throw fileTooLarge();
  if (request.is("multipart")) {
    throw new Refusal(
      "invalid",
      "The body is a form. Send the file itself, as `curl --data-binary @FILE` does.",
    );
  }
  inviteBody(request);
  let bytes = 0;
  try {
    for await (const chunk of request.iterator({ destroyOnReturn: false })) {
      bytes += chunk.length;
      if (bytes > LIMITS.importBytes) break;
      checkAccess();
      yield chunk;
    }
  } catch {
    throw cutShort();
  } finally {
    // The rest is read and dropped: a browser hears no answer until it has sent everything.
    request.resume();
  }
  checkAccess();
  if (bytes > LIMITS.importBytes) throw fileTooLarge();
}

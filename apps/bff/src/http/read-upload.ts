import { LIMITS, Refusal } from "@respool/contracts";
import { sizeInWords } from "@respool/core";
import type { Request } from "express";
import { cutShort, inviteBody } from "./read-body.ts";

function tooLarge(): Refusal {
  return new Refusal(
    "too-large",
    `The file is over the limit of ${sizeInWords(LIMITS.importBytes)}. Split it.`,
  );
}

/** The body as it comes, no faster than it is asked for. */
export async function* readUpload(request: Request, checkAccess: () => void): AsyncGenerator<Buffer> {
  if (Number(request.get("content-length")) > LIMITS.importBytes) throw tooLarge();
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
  if (bytes > LIMITS.importBytes) throw tooLarge();
}

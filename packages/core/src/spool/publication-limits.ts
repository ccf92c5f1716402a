import { KB, LIMITS, MB, Refusal } from "@respool/contracts";
import { invalid } from "../refusal.ts";
import { headerBytes } from "./header-pairs.ts";
import type { Publication } from "./message.ts";

export function sizeInWords(bytes: number): string {
  if (bytes % MB === 0) return `${bytes / MB} MB`;
  return bytes % KB === 0 ? `${bytes / KB} KB` : `${bytes} bytes`;
}

export function bodyTooLarge(maxBodyBytes: number, which = "The body"): Refusal {
  return new Refusal(
    "too-large",
    `${which} is over the limit of ${sizeInWords(maxBodyBytes)}. Send less, or start the server with a higher --max-body-mb.`,
  );
}

function validateBatchLength(length: number): Refusal | null {
  if (length <= LIMITS.batchMessages) return null;
  return new Refusal(
    "too-large",
    `messages holds ${length} messages, and the limit for a batch is ${LIMITS.batchMessages}. Send several batches.`,
  );
}

export function validatePublish(publications: readonly Publication[], maxBodyBytes: number): Refusal | null {
  let batchBytes = 0;
  for (const [index, { body, headers, direct, deliverToOne }] of publications.entries()) {
    const place = publications.length > 1 ? ` of messages.${index}` : "";
    batchBytes += body.length;
    if (body.length > maxBodyBytes) return bodyTooLarge(maxBodyBytes, `The body${place}`);
    if (headerBytes(headers) > LIMITS.headerBytes) {
      const limit = sizeInWords(LIMITS.headerBytes);
      return new Refusal(
        "too-large",
        `The headers${place} are over the limit of ${limit}. Move data to the body.`,
      );
    }
    if (deliverToOne && !direct) return invalid(`deliverToOne${place}`, 'is only for the mode "direct"');
  }
  if (publications.length > 1 && batchBytes > LIMITS.batchBytes) {
    const limit = sizeInWords(LIMITS.batchBytes);
    return new Refusal(
      "too-large",
      `The bodies are over the limit of ${limit} for a batch. Send several batches.`,
    );
  }
  return validateBatchLength(publications.length);
}

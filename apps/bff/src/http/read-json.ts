import { isAscii, isUtf8 } from "node:buffer";
import { LIMITS, Refusal } from "@respool/contracts";
import { invalid, sizeInWords } from "@respool/core";
import type { Request } from "express";
import { readBytes } from "./read-body.ts";

const LONGEST_LIST = LIMITS.subscriptionsPerQueue;
const DEEPEST_NESTING = 16;

function placeOf(text: string, position: number): string {
  let line = 1;
  let lineStart = 0;
  for (let end = text.indexOf("\n"); end !== -1 && end < position; end = text.indexOf("\n", lineStart)) {
    line += 1;
    lineStart = end + 1;
  }
  return `line ${line}, column ${position - lineStart + 1}`;
}

function parse(bytes: Buffer, replacesStrayBytes: boolean): unknown {
  if (!replacesStrayBytes && !isUtf8(bytes))
    throw new Refusal("invalid", "The body is not UTF-8. Send JSON in UTF-8.");
  const text = bytes.toString(isAscii(bytes) ? "latin1" : "utf8").replace(/^\uFEFF/, "");
  try {
    return text.trim() === "" ? undefined : JSON.parse(text);
  } catch (error) {
    // The parser's own message quotes the text around the fault, which may be a secret.
    const position = /at position (\d+)(?: \(line.*\))?$/.exec((error as SyntaxError).message)?.[1];
    const place = position ? ` at ${placeOf(text, Number(position))}` : "";
    throw new Refusal(
      "invalid",
      `The body is not valid JSON${place}. Check its quotes, commas and brackets; it can have no comments and no NaN.`,
    );
  }
}

function nestsDeeperThan(levels: number, value: unknown): boolean {
  if (typeof value !== "object" || value === null) return false;
  return levels === 0 || Object.values(value).some((inner) => nestsDeeperThan(levels - 1, inner));
}

/** Checking millions of items against a schema would stall every caller, and a merge patch recurses. */
function refuseOversized(body: unknown): void {
  if (typeof body !== "object" || body === null || Array.isArray(body)) return;
  for (const [key, value] of Object.entries(body)) {
    const field = key.slice(0, 200);
    if (Array.isArray(value) && value.length > LONGEST_LIST) {
      const limit =
        key === "subscriptions" ? `${LONGEST_LIST} for a queue` : `${LIMITS.batchMessages} for a batch`;
      throw new Refusal("too-large", `${field} has ${value.length} items, and the limit is ${limit}.`);
    }
    if (nestsDeeperThan(DEEPEST_NESTING, value)) {
      throw invalid(field, `is nested more than ${DEEPEST_NESTING} levels deep`);
    }
  }
}

/** Whatever the content type says, as `curl -d` does not say JSON. Undefined if it is blank. */
export async function readJson(
  request: Request,
  maxBytes: number,
  replacesStrayBytes = false,
): Promise<unknown> {
  if ((request.get("content-encoding") ?? "identity") !== "identity") {
    throw invalid("Content-Encoding", "is not supported on this route. Send the JSON uncompressed");
  }
  const tooLarge = (): Refusal =>
    new Refusal(
      "too-large",
      `The request is over this route's limit of ${sizeInWords(maxBytes)}. Send less at once.`,
    );
  const body = parse(await readBytes(request, maxBytes, tooLarge), replacesStrayBytes);
  refuseOversized(body);
  return body;
}

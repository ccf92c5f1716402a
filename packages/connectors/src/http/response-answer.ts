import { STATUS_CODES } from "node:http";
import { decodeText } from "@respool/contracts";
import type { OutputAnswer } from "@respool/core";
import { permanent } from "../answers.ts";
import type { Response } from "./exchange.ts";
import type { SecretMask } from "./secret-mask.ts";

const LONGEST_WAIT_MS = 86_400_000;

function waitMs(value: string, now: number): number {
  if (/^\d+$/.test(value)) return Number(value) * 1_000;
  // Date.parse finds a date in almost anything, and reads the form without a zone as local time.
  if (!/^(Mon|Tue|Wed|Thu|Fri|Sat|Sun)/.test(value)) return Number.NaN;
  return Date.parse(value.endsWith("GMT") ? value : `${value} GMT`) - now;
}

/** RFC 9110, section 10.2.3: a number of seconds, or a date. */
function retryAfterMs(header: string | undefined, now: number): number | null {
  const ms = waitMs(header?.trim() ?? "", now);
  return Number.isNaN(ms) ? null : Math.min(Math.max(ms, 0), LONGEST_WAIT_MS);
}

function errorText(
  { status, reasonPhrase, contentType, bodyStart, cut }: Response,
  mask: SecretMask,
): string {
  const body = decodeText(bodyStart, contentType, cut).replaceAll("\0", "\ufffd").trim();
  if (body !== "") return `HTTP ${status}: ${mask(body, cut)}${cut ? "…" : ""}`;
  return `HTTP ${status} ${mask(reasonPhrase, false) || STATUS_CODES[status] || ""}`.trim();
}

export function responseAnswer(
  response: Response,
  context: { mask: SecretMask; inOrder: boolean; wasUnanswered?: boolean; now: number },
): OutputAnswer {
  const { status } = response;
  if (status < 300) return { kind: "delivered" };

  const error = errorText(response, context.mask);
  if (status === 401 || status === 403) return permanent("permission-lost", error);
  if (status === 413) return permanent("too-large", error);
  const wait = { error, retryAfterMs: retryAfterMs(response.retryAfter, context.now) };
  if (status === 429 || (status === 503 && wait.retryAfterMs !== null)) return { kind: "throttled", ...wait };
  // The Idempotency-Key draft's answer while the first request with that key is still being worked on.
  const isInProgress = status === 409 && context.wasUnanswered;
  if (isInProgress || status === 408 || status === 425 || (status >= 500 && status <= 599)) {
    // Spending attempts on a gateway's outage would fail the first message, and so break the order.
    const kind = context.inOrder && status >= 502 && status <= 504 ? "unreachable" : "transient";
    // With these a gateway says that it got no answer itself.
    return status === 502 || status === 504 ? { kind, ...wait, unanswered: true } : { kind, ...wait };
  }
  return permanent("refused", error);
}

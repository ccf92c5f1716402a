import type { OutputAnswer } from "@respool/core";
import { createSecretMask } from "./http/secret-mask.ts";

export const DELIVERED: OutputAnswer = { kind: "delivered" };
export const CLOSED: OutputAnswer = unreachable("The output was closed before an answer came");

export function unreachable(error: string): OutputAnswer {
  return { kind: "unreachable", error, retryAfterMs: null };
}

export function permanent(
  reason: Extract<OutputAnswer, { kind: "permanent" }>["reason"],
  error: string,
): OutputAnswer {
  return { kind: "permanent", reason, error };
}

export function transient(error: string): OutputAnswer {
  return { kind: "transient", error, retryAfterMs: null };
}

export function throttled(error: string): OutputAnswer {
  return { kind: "throttled", error, retryAfterMs: null };
}

export function cannotConnect(url: URL, why: string): OutputAnswer {
  return unreachable(`Cannot connect to ${url.host}: ${why}`);
}

export function withoutPassword(answer: OutputAnswer, password: string | null): OutputAnswer {
  if (answer.kind === "delivered") return answer;
  return { ...answer, error: createSecretMask({ secret: password, headers: {} })(answer.error, false) };
}

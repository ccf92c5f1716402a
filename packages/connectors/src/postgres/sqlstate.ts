import type { OutputAnswer } from "@respool/core";
import { throttled, transient, unreachable } from "../answers.ts";

const TOO_MANY_CONNECTIONS = "53300";

export interface ServerError {
  code: string;
  message: string;
}

export function isServerError(error: Error): error is Error & ServerError {
  return "severity" in error && "code" in error;
}

/** The error's detail is left out: it quotes the row, which would make a cause of each message. */
export function sqlstateAnswer({ code, message }: ServerError, isConnected: boolean): OutputAnswer {
  const error = `PostgreSQL ${code}: ${message}`;
  if (/^(28|42501)/.test(code)) return { kind: "permanent", reason: "permission-lost", error };
  if (code === TOO_MANY_CONNECTIONS) return throttled(error);
  // 25006 is a standby, as after a failover; 53100 a full disk.
  if (!isConnected || /^(080|57P|25006|53100)/.test(code)) return unreachable(error);
  if (/^(08|40|53|55P03|55006|57|58|XX)/.test(code)) return transient(error);
  return { kind: "permanent", reason: code.startsWith("54") ? "too-large" : "refused", error };
}

/** Whether the other rows of the insert might go in without one. 42501 is also a row security policy. */
export function mayBeOneRow({ code }: ServerError): boolean {
  return !/^(42703|42P01|42P10|3F000)$/.test(code);
}

import { kindOf } from "@respool/contracts";
import { FAILED_OF_KIND } from "@respool/store";
import type { QueueRecord } from "../queues/queue-record.ts";
import { type FailureRecord, failureTextBytes } from "./failure-record.ts";

/** For each failure that comes or goes (G9). */
export function countFailure(
  { counts, workspace }: QueueRecord,
  failure: Pick<FailureRecord, "reason" | "size" | "error" | "history">,
  sign: 1 | -1,
): void {
  const textBytes = failureTextBytes(failure);
  workspace.counts.bytes += sign * textBytes;
  counts.failed += sign;
  counts.failedBytes += sign * (failure.size + textBytes);
  counts[FAILED_OF_KIND[kindOf(failure.reason)]] += sign;
}

import { countOf, TIME, timeOr } from "../../../ui/amount.ts";
import type { Setting } from "./setting.ts";

export const RETRY_SETTINGS: readonly Setting[] = [
  {
    path: "maxAttempts",
    label: "Attempts",
    help: "After the last one, the message has failed.",
    kind: "amount",
    scale: countOf("attempts"),
  },
  {
    path: "ackTimeoutMs",
    label: "Time to acknowledge",
    help: "Then an HTTP consumer’s message goes back, and a connected consumer counts as stuck.",
    kind: "amount",
    scale: TIME,
  },
  {
    path: "retryDelayMs",
    label: "First retry after",
    help: "Each further retry waits longer.",
    kind: "amount",
    scale: { ...TIME, zeroAllowed: true },
  },
  {
    path: "maxRetryDelayMs",
    label: "Longest retry delay",
    help: "The wait grows no further than this.",
    kind: "amount",
    scale: { ...TIME, zeroAllowed: true },
  },
  {
    path: "consumerTimeoutMs",
    label: "Disconnect a stuck consumer after",
    help: "Its messages go back, with no attempt spent.",
    kind: "amount",
    scale: timeOr("Never"),
  },
  {
    path: "inOrder",
    label: "Deliver in order",
    help: "One message at a time; a retry holds back the rest.",
    kind: "switch",
  },
];

import { Option } from "commander";
import { wholeNumber } from "./flag-values.ts";

export interface TargetFlags {
  deliverStale?: true;
  toQueue?: string;
  newKeys?: true;
}

export function deliverStaleOption(): Option {
  return new Option("--deliver-stale", "also deliver what is past its expiry or freshness");
}

export function newKeysOption(): Option {
  return new Option("--new-keys", "with new idempotency keys, for a receiver that repeats its first answer");
}

export function toQueueOption(): Option {
  return new Option("--to-queue <name>", "into another queue than its own");
}

export function throughOption(): Option {
  return new Option("--through <mark>", "only the failures that were there when causes show gave this mark");
}

export function stopAfterFailuresOption(): Option {
  const description = "stop when so many have failed again; 0 for never (default: 10)";
  return new Option("--stop-after-failures <count>", description).argParser(wholeNumber(0));
}

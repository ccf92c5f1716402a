import { Option } from "commander";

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

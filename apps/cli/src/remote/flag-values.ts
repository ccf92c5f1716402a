import { zonedTime } from "@respool/contracts";
import { InvalidArgumentError, Option } from "commander";
import { parseDuration, parseSize, UnitError } from "../units.ts";

function withUnit(parse: (text: string) => number): (text: string) => number {
  return (text) => {
    try {
      return parse(text);
    } catch (error) {
      throw error instanceof UnitError ? new InvalidArgumentError(error.message) : error;
    }
  };
}

export const durationMs: (text: string) => number = withUnit(parseDuration);
export const sizeMb: (text: string) => number = withUnit(parseSize);

export function wholeNumber(least: number): (text: string) => number {
  return (text) => {
    if (/^\d{1,15}$/.test(text) && Number(text) >= least) return Number(text);
    throw new InvalidArgumentError(`Give a whole number of ${least} or more.`);
  };
}

export function positiveNumber(text: string): number {
  if (/^\d*\.?\d+$/.test(text) && Number(text) > 0) return Number(text);
  throw new InvalidArgumentError("Give a number above 0, such as 50 or 0.5.");
}

export function repeated(text: string, earlier: string[] = []): string[] {
  return [...earlier, text];
}

/** A time with its zone, or how long ago, in UTC. Without a zone it could be this machine's or the server's. */
export function moment(text: string): string {
  const time = zonedTime.safeParse(text);
  if (time.success) return new Date(time.data).toISOString();
  try {
    return new Date(Date.now() - parseDuration(text)).toISOString();
  } catch {
    throw new InvalidArgumentError(
      "Give how long ago, such as 2h, or a time with its zone, such as 2026-03-01T08:00Z.",
    );
  }
}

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

import { plainWords, Refusal } from "@respool/contracts";
import type { z } from "zod";

const MOST_FAULTS_NAMED = 10;

interface Fault {
  field: string;
  detail: string;
}

function faultsOf(issue: z.core.$ZodIssue, whole: string): Fault[] {
  const field = (...more: string[]): string => [...issue.path, ...more].join(".") || whole;
  if (issue.code === "unrecognized_keys") {
    return issue.keys.map((key) => ({ field: field(key.slice(0, 200)), detail: "is not a known field" }));
  }
  if (issue.code === "invalid_union" && issue.path.length === 0) {
    const [closest] = issue.errors.toSorted((a, b) => a.length - b.length);
    if (closest) return closest.flatMap((one) => faultsOf(one, whole));
  }
  const detail = issue.code === "invalid_key" ? issue.issues[0]?.message : undefined;
  return [{ field: field(), detail: detail ?? issue.message }];
}

/** Parses input from outside, or throws a refusal that names each field at fault. */
export function parseInput<Output>(schema: z.ZodType<Output>, input: unknown, whole = "body"): Output {
  // Options make a parse several times slower, so only one that has failed gets them.
  const plain = schema.safeParse(input);
  const result = plain.success ? plain : schema.safeParse(input, { error: plainWords });
  if (result.success) return result.data;
  const faults = result.error.issues.flatMap((issue) => faultsOf(issue, whole)).slice(0, MOST_FAULTS_NAMED);
  throw new Refusal("invalid", faults.map(({ field, detail }) => `${field} ${detail}.`).join(" "), faults);
}

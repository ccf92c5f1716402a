import { Refusal } from "@respool/contracts";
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

/** What a value must be, in words that follow its field's name. */
export function plainWords(issue: z.core.$ZodRawIssue): string | undefined {
  const unit = { string: " characters long", array: " items long" }[issue.origin as string] ?? "";
  switch (issue.code) {
    case "invalid_type":
      if (issue.input === undefined) return "is required";
      return `must be ${issue.expected === "int" ? "a whole number" : `of type ${issue.expected}`}`;
    case "too_small":
      if (unit && issue.minimum === 1) return "must not be empty";
      return `must be ${issue.inclusive ? "at least" : "more than"} ${issue.minimum}${unit}`;
    case "too_big":
      return `must be ${issue.inclusive ? "at most" : "less than"} ${issue.maximum}${unit}`;
    case "invalid_value":
      return `must be ${issue.values.map((value) => JSON.stringify(value)).join(" or ")}`;
    case "invalid_format":
      return issue.format === "datetime"
        ? "must be an ISO 8601 time with a zone, such as 2026-01-31T14:00:00Z"
        : `must be valid ${issue.format}`;
    case "invalid_union":
      return "has none of the accepted forms";
    default:
      return undefined;
  }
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

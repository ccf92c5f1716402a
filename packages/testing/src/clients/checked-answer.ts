import { deepStrictEqual, match, strictEqual } from "node:assert";
import { PROBLEM_STATUS, type Problem, problem, type Route } from "@respool/contracts";

/** Parsing drops unknown fields and fills in defaults, so only an exact answer comes through unchanged. */
export function exactly<Value>(schema: { parse(value: unknown): Value }, value: unknown): Value {
  const parsed = schema.parse(value);
  deepStrictEqual(value, parsed);
  return parsed;
}

export async function answerIn({ answer, status, creates }: Route, response: Response): Promise<unknown> {
  if (!(creates && response.status === 201)) strictEqual(response.status, status);
  if (answer === undefined) return undefined;
  if (typeof answer === "string") throw new Error("This route answers with a download. Use send.");
  return exactly(answer, await response.json());
}

export async function problemIn(response: Response): Promise<Problem> {
  const type = response.headers.get("content-type") ?? "";
  match(type, /^application\/problem\+json/, `Expected a refusal, and got ${response.status} ${type}`);
  const details = exactly(problem, await response.json());
  deepStrictEqual([details.status, PROBLEM_STATUS[details.code]], [response.status, response.status]);
  return details;
}

import type { Problem, ProblemCode } from "./problem.ts";

/**
 * A request that the broker will not carry out, and that has changed nothing, unless it is `unavailable`
 * and says otherwise. Rules and commands return one; the core's face throws it, for a listener to put into
 * its protocol's words.
 */
export class Refusal extends Error {
  override readonly name = "Refusal";
  readonly code: ProblemCode;
  readonly fields: Problem["errors"];

  constructor(code: ProblemCode, detail: string, fields?: Problem["errors"]) {
    super(detail);
    this.code = code;
    this.fields = fields;
  }
}

export function stopping(): Refusal {
  return new Refusal("unavailable", "The server is stopping. Try again shortly.");
}

import type { Problem, ProblemCode } from "@respool/contracts";
import type { Changes } from "@respool/core";
import type { CommitNotice } from "@respool/store";

/** The path is a noun and its operation, or one of the core's own methods. */
export interface Call {
  id: number;
  path: [string, string] | ["ping" | "close"];
  args: unknown[];
}

export type FromWorker =
  | { kind: "opened"; operations: Record<string, string[]> }
  | { kind: "result"; id: number; result: unknown }
  | { kind: "refusal"; id: number; code: ProblemCode; detail: string; fields: Problem["errors"] }
  | { kind: "fault"; id: number; error: unknown }
  | { kind: "changes"; changes: Changes }
  | { kind: "notice"; notice: CommitNotice };

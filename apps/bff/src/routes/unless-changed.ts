import { isObject, type Route, type RouteWithSeen, type Seen } from "@respool/contracts";
import { accepted, invalid, parseInput } from "@respool/core";
import { z } from "zod";
import { validateSeen } from "./changes-since.ts";
import { currentState } from "./current-state.ts";
import type { Call } from "./handler.ts";

export const seenState: z.ZodType<Seen> = z
  .record(z.string(), z.unknown())
  .describe(
    "What you were shown. If that has changed, nothing is done, and the answer is `changed-meanwhile`.",
  );

function fromQuery(text: unknown): unknown {
  try {
    return JSON.parse(String(text));
  } catch {
    throw invalid("seen", "must be a JSON object");
  }
}

/** Takes `seen` out of a query or a body, whose own schema does not know it. */
export function splitSeen(input: unknown, place: "query" | "body"): [Seen | undefined, unknown] {
  if (!isObject(input) || input.seen === undefined) return [undefined, input];
  const { seen, ...rest } = input;
  return [parseInput(seenState, place === "query" ? fromQuery(seen) : seen, "seen"), rest];
}

/** The last request for each address. Two that were shown the same must not both pass before either has written. */
const underWay = new Map<string, Promise<unknown>>();

export async function unlessChanged(
  name: RouteWithSeen,
  seen: Seen,
  call: Pick<Call<Route>, "request">,
  act: () => unknown,
): Promise<unknown> {
  const address = call.request.path;
  const checkAndAct = async (): Promise<unknown> => {
    accepted(validateSeen(seen, await currentState[name](call as never)));
    return act();
  };
  const own = (underWay.get(address) ?? Promise.resolve()).then(checkAndAct, checkAndAct);
  underWay.set(address, own);
  try {
    return await own;
  } finally {
    if (underWay.get(address) === own) underWay.delete(address);
  }
}

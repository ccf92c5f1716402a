import { isDeepStrictEqual } from "node:util";
import { isObject, LIMITS, Refusal, type Route, type RouteWithSeen, type Seen } from "@respool/contracts";
import { accepted, invalid, parseInput } from "@respool/core";
import { KeyedMutex } from "@respool/runtime";
import { z } from "zod";
import { currentState } from "./current-state.ts";
import type { Call } from "./handler.ts";

/** For a count that was confirmed by typing. Without it, nothing that is being published to could be deleted. */
const TOLERATED_GROWTH = 1.1;
const LONGEST_VALUE = 120;
const UNITS = { Ms: " ms", Mb: " MB" };

interface Change {
  path: string[];
  now: unknown;
}

function changesIn(seen: Seen, current: Seen, path: string[]): Change[] {
  return Object.entries(seen).flatMap(([key, was]) => {
    const now = (Object.hasOwn(current, key) ? current[key] : null) ?? null;
    if (isObject(was) && isObject(now)) return changesIn(was, now, [...path, key]);
    return isDeepStrictEqual(was, now) ? [] : [{ path: [...path, key], now }];
  });
}

function inWords({ path, now }: Change): string {
  if (now === null || (Array.isArray(now) && now.length === 0)) return "none";
  if (typeof now === "boolean") return now ? "on" : "off";
  const unit = Object.entries(UNITS).find(([ending]) => path.at(-1)?.endsWith(ending))?.[1] ?? "";
  if (typeof now === "number") return now.toLocaleString("en-US") + unit;
  const items = [now].flat();
  const text = items.every((item) => typeof item === "string") ? items.join(", ") : "";
  return text === "" || text.length > LONGEST_VALUE ? "something else" : `“${text}”`;
}

function countIn(seen: Seen, key: "messages" | "replays"): number {
  const count = seen[key] ?? Infinity;
  if (typeof count !== "number") throw invalid(`seen.${key}`, "must be a number");
  return count;
}

/** Fewer messages, or a replay that has ended, are no reason to ask again. */
function growthSince(seen: Seen, { messages, replays }: Seen): string | null {
  if (typeof replays === "number" && replays > countIn(seen, "replays"))
    return "A replay is running now, which this would cut short.";
  const were = countIn(seen, "messages");
  const most = were > LIMITS.discardWithoutConfirming ? were * TOLERATED_GROWTH : were;
  if (typeof messages !== "number" || messages <= most) return null;
  const figure = messages.toLocaleString("en-US");
  return `Messages have arrived meanwhile: this now affects ${figure}, and not ${were.toLocaleString("en-US")}.`;
}

/** Compares only the fields that `seen` has. One that is missing now counts as null. */
function validateSeen(seen: Seen, current: Seen): Refusal | null {
  const unknown = Object.keys(seen).find((key) => seen[key] !== null && !Object.hasOwn(current, key));
  if (unknown !== undefined) return invalid(`seen.${unknown}`, "is not something that this route can check");
  const growth = growthSince(seen, current);
  if (growth) return new Refusal("changed-meanwhile", `${growth} Nothing was done.`);
  const { messages: _messages, replays: _replays, ...settings } = seen;
  const changes = changesIn(settings, current, []);
  if (changes.length === 0) return null;
  return new Refusal(
    "changed-meanwhile",
    "Someone changed this meanwhile, so nothing was done. Look at it again first.",
    changes.map((change) => ({
      field: change.path.join("."),
      detail: `was changed to ${inWords(change)} meanwhile, so nothing was saved`,
    })),
  );
}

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

/** By address. Two requests that were shown the same must not both pass before either has written. */
const underWay = new KeyedMutex();

export function unlessChanged(
  name: RouteWithSeen,
  seen: Seen,
  call: Pick<Call<Route>, "request">,
  act: () => unknown,
): Promise<unknown> {
  return underWay.run(call.request.path, async () => {
    accepted(validateSeen(seen, await currentState[name](call as never)));
    return act();
  });
}

import { z } from "zod";
import { count } from "./fields.ts";

/** Why the watch on a message that was sent to another broker cannot end yet. */
export const WATCH_HINDRANCES = [
  "origin-consumer",
  "origin-backlog",
  "origin-hidden",
  "draining-off",
  "source-down",
  "source-room",
  "source-backlog",
] as const;
export type WatchHindrance = (typeof WATCH_HINDRANCES)[number];

export const toSource = z.object({
  sent: count.describe("Confirmed by the other broker, whatever came of them."),
  watching: count.describe("Sent, and still watched for a return."),
  unsent: count.describe("Could not be sent, and are failures as before. Not part of `failedAgain`."),
  cameBackLate: count.describe("The part of `failedAgain` that had counted as `delivered`."),
});
export type ToSource = z.infer<typeof toSource>;

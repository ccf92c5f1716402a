import type { Refusal } from "@respool/contracts";
import type { Progress } from "@respool/store";
import { DAY_MS } from "../time.ts";
import type { Placement } from "./admission.ts";
import type { RoutedPublication } from "./message.ts";

export const IDEMPOTENCY_MS = DAY_MS;

export interface Confirm {
  id: number;
  publishedAt: number;
  queues: number;
  placements: readonly Placement[];
  /** The replay log took it. */
  logged: boolean;
  /** Under the workspace's policy, which is the one that holds for direct subscribers. */
  lifetimeMs: number | null;
  /** Its idempotency key was known, and nothing was stored. */
  repeated: boolean;
}

/** What a direct subscriber needs of a confirm. */
export type Stamp = Pick<Confirm, "id" | "publishedAt" | "lifetimeMs">;

export interface Append {
  workspaceId: number;
  /** The version by which the messages were routed. */
  settingsVersion: number;
  messages: readonly RoutedPublication[];
  /** Whether the queue holds the subscription of a client that is not connected. Asked only when room is short. */
  isOfAbsentSubscriber: (queueId: number) => boolean;
  now: number;
}

export interface SpoolStore {
  /** Stores all or none. A message whose idempotency key and topic are known gets its first confirm. */
  append(append: Append): Promise<Confirm[] | Refusal | "stale-settings">;
  forgetKeys(before: number): Promise<Progress>;
}

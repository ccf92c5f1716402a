import { expect, test } from "vitest";
import { combinedPolicy, lifetimeMs, ttlFromExpiry } from "./lifetime.ts";

const policy = (defaultTtlMs: number, ttlCeilingMs: number) => ({ defaultTtlMs, ttlCeilingMs });

test.each([
  [0, 0, 0, null],
  [0, 0, 5, null],
  [0, 7, 0, 7],
  [0, 7, 5, 5],
  [0, 3, 5, 3],
  [9, 7, 0, 9],
  [9, 7, 5, 5],
  [2, 7, 5, 2],
])(
  "a TTL of %i under a default of %i and a ceiling of %i lives %s",
  (ttlMs, defaultTtlMs, ceilingMs, expected) => {
    expect(lifetimeMs(ttlMs, policy(defaultTtlMs, ceilingMs))).toBe(expected);
  },
);

test.each([
  [policy(1, 0), policy(0, 0), policy(1, 0)],
  [policy(1, 5), policy(2, 0), policy(2, 5)],
  [policy(0, 5), policy(0, 9), policy(0, 5)],
  [policy(0, 9), policy(0, 5), policy(0, 5)],
])("a workspace's %o and a queue's %o give %o", (workspace, queue, expected) => {
  expect(combinedPolicy(workspace, queue)).toEqual(expected);
});

const NOW = 1_000_000;

test.each([
  ["no expiry is no TTL", 0, 5, 0],
  ["the sender's timestamp cancels its wrong clock", 7_000, 2_000, 5_000],
  ["without a timestamp the broker's time counts", NOW + 300, 0, 300],
  ["an expiry at the timestamp has passed", 2_000, 2_000, -1],
  ["an expiry before now has passed", NOW - 1, 0, -1],
])("%s", (_, expiresAt, sentAt, expected) => {
  expect(ttlFromExpiry(expiresAt, sentAt, NOW)).toBe(expected);
});

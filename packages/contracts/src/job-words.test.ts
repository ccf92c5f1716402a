import { expect, test } from "vitest";
import type { Job } from "./job.ts";
import { jobMilestone, jobTally, queueJobsReport } from "./job-words.ts";

function aJob(change: Partial<Job>): Job {
  return {
    id: "1",
    type: "cause-replay",
    state: "running",
    reason: null,
    queue: "orders",
    causeId: "1",
    total: 200,
    moved: 0,
    delivered: 0,
    failedAgain: 0,
    skipped: 0,
    actor: "ada",
    startedAt: "2026-01-01T00:00:00.000Z",
    endedAt: null,
    ...change,
  };
}

test("a running job is announced at its start and at each quarter, and no more often", () => {
  const heard = Array.from({ length: 201 }, (_, delivered) => jobMilestone(aJob({ moved: 200, delivered })));
  expect([...new Set(heard)]).toEqual([
    "The replay for orders has started.",
    "The replay for orders is 25% done.",
    "The replay for orders is 50% done.",
    "The replay for orders is 75% done.",
  ]);
});

test("a message that is only back in its queue is not called delivered", () => {
  expect(jobTally(aJob({ moved: 150, delivered: 100, failedAgain: 10, skipped: 3 }))).toBe(
    "100 of 200 delivered, 10 failed again, 3 skipped as stale, 40 sent back to the queue.",
  );
});

function purge(queue: string, state: Job["state"], moved: number, total: number): Job {
  const reason = state === "cancelled" ? "Cancelled by ada." : null;
  return aJob({ type: "purge", queue, state, moved, total, reason });
}

test("several jobs run until the last has ended", () => {
  expect(
    queueJobsReport("purge", [purge("a", "done", 5, 5), purge("b", "running", 1_000, 4_000)]),
  ).toMatchObject({
    headline: "The purge of 2 queues is running.",
    tally: "1,005 of 4,005 messages deleted.",
  });
});

test("one cancelled job is not hidden by those that finished", () => {
  const jobs = [purge("a", "done", 1, 1), purge("b", "cancelled", 1, 9), purge("c", "cancelled", 0, 2)];
  expect(queueJobsReport("purge", jobs)).toMatchObject({
    state: "cancelled",
    tally: "2 of 12 messages deleted. Cancelled by ada.",
  });
});

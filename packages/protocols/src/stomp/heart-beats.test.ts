import { ManualClock } from "@respool/testing/manual-clock";
import { expect, test } from "vitest";
import { agreeOnBeats, HeartBeats } from "./heart-beats.ts";

test("each direction is agreed by itself, at no less than 100 ms", () => {
  expect(agreeOnBeats("0, 5000")).toEqual({ sendMs: 5_000, expectMs: 0 });
  expect(agreeOnBeats("1,0")).toEqual({ sendMs: 0, expectMs: 100 });
});

test("silence does not count while the wire is paused, nor does a stall of the server", () => {
  const clock = new ManualClock();
  const wire = { isPaused: true, write: () => undefined };
  const ends: string[] = [];
  new HeartBeats({ sendMs: 0, expectMs: 1_000 }, wire, clock, ({ code }) => ends.push(code));
  for (let second = 0; second < 10; second += 1) clock.advance(1_000);
  wire.isPaused = false;
  clock.advance(60_000);
  clock.advance(1_000);
  expect(ends).toEqual([]);
  clock.advance(1_000);
  expect(ends).toEqual(["disconnected"]);
});

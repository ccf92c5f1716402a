import { twoNodes } from "@respool/testing/cluster";
import { expect, test } from "vitest";

test("a node says what changed on another, but not since the other's revision, or once the other has gone", async () => {
  const { a, b, advance } = await twoNodes();
  await a.queue("q");
  await a.queue("untouched");
  await advance(1_000);
  const { revision } = await b.workspace.awaitChange(undefined, 0);
  await a.send("q", ["1"]);
  await advance();
  const heard = await b.workspace.awaitChange(revision, 0);
  expect(heard.changed).toEqual({ kinds: ["queues"], queues: ["q"] });
  expect(await a.workspace.awaitChange(revision, 60_000)).toEqual({ revision: expect.any(String) });

  await a.broker.stop();
  await b.advance(1_000);
  const doubted = await b.workspace.awaitChange(heard.revision, 0);
  expect(doubted.revision).not.toBe(heard.revision);
  expect(doubted.changed).toBeUndefined();
});

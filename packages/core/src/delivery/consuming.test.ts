import { contract, refusedAs } from "@respool/testing/contract";
import { ACTOR, ALL, bytesIn, CALLER, numbered } from "@respool/testing/rig";
import { OUTPUT } from "@respool/testing/scripted-destination";
import { expect } from "vitest";

contract("consumers share a queue, and no message goes to two at once", async (rig) => {
  await rig.queue("q");
  await rig.send("q", numbered(5));
  const batches = await Promise.all([rig.receive("q", 2), rig.receive("q", 2), rig.receive("q", 2)]);

  expect(batches.map((batch) => batch.map(({ body }) => body))).toEqual([["1", "2"], ["3", "4"], ["5"]]);
  expect(await rig.stats("q")).toMatchObject({ waiting: 0, inFlight: 5 });
});

contract(
  "a waiting consumer is woken by a publish, by a retry that is due, and by its own patience",
  async (rig) => {
    await rig.queue("q", { retryDelayMs: 100, maxRetryDelayMs: 100 });
    const wait = async () => {
      const messages = rig.workspace.consumers.receive("q", { max: 1, waitMs: 1_000 }, CALLER);
      // Two commits later, its claim has come back empty and it is waiting.
      await rig.broker.core.ping();
      await rig.broker.core.ping();
      return { messages };
    };

    const first = await wait();
    expect((await rig.stats("q")).consumers).toBe(1);
    await rig.send("q", ["x"]);
    await rig.nack("q", await first.messages, "later", "transient");
    const second = await wait();
    await rig.advance(100);
    expect(await second.messages).toMatchObject([{ body: "x", attempt: 2 }]);
    const third = await wait();
    await rig.advance(1_000);
    expect(await third.messages).toEqual([]);
  },
);

contract("a consumer that has gone by the time of its claim spends no attempt", async (rig) => {
  await rig.queue("q");
  await rig.send("q", ["x"]);

  expect(
    await rig.workspace.consumers.receive(
      "q",
      { max: 1, waitMs: 0 },
      { ...CALLER, gone: AbortSignal.abort() },
    ),
  ).toEqual([]);
  expect(await rig.receive("q")).toMatchObject([{ body: "x", attempt: 1 }]);
});

contract("retries back off, and the last fails as retries-exhausted", async (rig) => {
  await rig.queue("q", { maxAttempts: 3, retryDelayMs: 1_000 });
  await rig.send("q", ["x"]);
  await rig.nack("q", await rig.receive("q"), "first", "transient");
  for (const [attempt, delayMs] of [
    [2, 1_000],
    [3, 2_000],
  ]) {
    await rig.advance(delayMs - 1);
    expect(await rig.receive("q")).toEqual([]);
    expect(await rig.stats("q")).toMatchObject({ waiting: 1, inFlight: 0 });
    await rig.advance(delayMs / 4 + 1);
    const messages = await rig.receive("q");
    expect(messages).toMatchObject([{ attempt }]);
    await rig.nack("q", messages, `error ${attempt}`, "transient");
  }

  expect(await rig.failures()).toMatchObject([
    { reason: "retries-exhausted", errorClass: "transient", error: "error 3" },
  ]);
});

contract(
  "G3: an unsettled message comes again, and the late acknowledgement settles nothing",
  async (rig) => {
    await rig.queue("q", { ackTimeoutMs: 1_000, retryDelayMs: 0 });
    await rig.send("q", ["x"]);
    const first = await rig.receive("q");
    await rig.advance(1_000);
    const second = await rig.receive("q");

    expect(second).toMatchObject([{ body: "x", attempt: 2 }]);
    expect(await rig.ack("q", first)).toEqual([first[0].receipt]);
    expect((await rig.stats("q")).inFlight).toBe(1);
    expect(await rig.ack("q", second)).toEqual([]);
  },
);

contract("G3: an acknowledged message does not come back, even after a restart", async (rig) => {
  await rig.queue("q");
  await rig.send("q", ["acknowledged", "held"]);
  const [acknowledged, held] = await rig.receive("q");
  await rig.ack("q", [acknowledged]);
  await rig.restart();

  expect(await rig.ack("q", [acknowledged, held])).toEqual([acknowledged.receipt]);
  await rig.advance(3_600_000);
  expect(await rig.drain("q")).toEqual([]);
});

contract("extending keeps a message with its consumer", async (rig) => {
  await rig.queue("q", { ackTimeoutMs: 1_000, maxAttempts: 1 });
  await rig.send("q", ["x"]);
  const [{ receipt }] = await rig.receive("q");
  await rig.advance(900);
  await rig.settle("q", { extend: [receipt] });
  await rig.advance(900);
  expect((await rig.stats("q")).inFlight).toBe(1);

  await rig.advance(250);
  expect(await rig.failures()).toMatchObject([{ error: "No acknowledgement after 1000 ms" }]);
});

contract("a receipt that is made up, repeated, or of another queue settles nothing", async (rig) => {
  await rig.queue("q");
  await rig.queue("other");
  await rig.send("q", ["x"]);
  const [{ receipt }] = await rig.receive("q");

  expect(await rig.settle("other", { ack: [receipt, "nonsense"] })).toEqual([receipt, "nonsense"]);
  expect(await rig.settle("q", { ack: [receipt, receipt] })).toEqual([receipt]);
  expect((await rig.stats("q")).delivered).toBe(1);
});

contract("G3: an in-order queue has one in flight, and a retry holds back the rest", async (rig) => {
  await rig.queue("q", { inOrder: true, retryDelayMs: 1_000 });
  await rig.send("q", numbered(3));
  const first = await rig.receive("q");
  expect(first).toMatchObject([{ body: "1" }]);
  expect(await rig.receive("q")).toEqual([]);
  await rig.nack("q", first, "later", "transient");
  expect(await rig.receive("q")).toEqual([]);

  await rig.advance(1_250);
  expect(await rig.drain("q")).toEqual(["1", "2", "3"]);
});

contract(
  "an operator skips the message that holds an in-order queue back, and only that one",
  async (rig) => {
    await rig.queue("q", { inOrder: true });
    const [blocker, next] = await rig.send("q", numbered(2));
    await rig.nack("q", await rig.receive("q"), "cannot parse", "transient");

    await expect(rig.workspace.messages.skip("q", next.id, ACTOR)).rejects.toMatchObject(
      refusedAs("not-waiting"),
    );
    expect(await rig.workspace.messages.skip("q", blocker.id, ACTOR)).toEqual({ id: blocker.id });
    expect(await rig.failures()).toMatchObject([
      { reason: "skipped", kind: "fix-first", error: "cannot parse" },
    ]);
    expect(await rig.drain("q")).toEqual(["2"]);
    expect((await rig.audit())[0]).toBe("messages.skip 1");
  },
);

contract("an operator moves waiting messages to the failures, but none that is in flight", async (rig) => {
  await rig.queue("q");
  const [inFlight, waiting] = await rig.send("q", numbered(3));
  await rig.receive("q", 1);

  expect(await rig.workspace.messages.move("q", [inFlight.id, waiting.id], ACTOR)).toEqual({
    done: 1,
    skipped: [{ id: inFlight.id, code: "not-waiting" }],
  });
  expect(await rig.cause()).toMatchObject({
    reason: "moved",
    kind: "can-replay",
    template: "Moved here by a person",
  });
});

contract("G6, browsing disturbs: ten looks change neither order nor attempt counts", async (rig) => {
  await rig.queue("q", { retryDelayMs: 0 });
  await rig.send("q", numbered(7));
  await rig.nack("q", await rig.receive("q", 5), "not now", "transient");
  await rig.advance(1_000);
  const expected = numbered(7).map((preview, index) => ({ preview, attempt: index < 5 ? 2 : 1 }));

  for (let look = 0; look < 10; look += 1) {
    expect((await rig.workspace.messages.browse("q", ALL)).items).toMatchObject(expected);
  }
  expect(await rig.receive("q")).toMatchObject(
    expected.map(({ preview, attempt }) => ({ body: preview, attempt })),
  );
});

contract(
  "browsing pages through replayed, in-flight, retrying and waiting messages in order",
  async (rig) => {
    await rig.queue("q");
    await rig.send("q", numbered(5));
    const [, second, third] = await rig.receive("q", 3);
    await rig.nack("q", [second], "later", "transient");
    await rig.nack("q", [third], "no", "permanent");
    await rig.test(await rig.cause());
    const seen = [];
    let cursor: string | undefined;
    do {
      const page = await rig.workspace.messages.browse("q", { limit: 2, cursor });
      seen.push(page.items.map(({ preview, state }) => `${preview} ${state}`));
      cursor = page.nextCursor ?? undefined;
    } while (cursor);

    expect(seen).toEqual([["3 waiting", "1 in-flight"], ["2 retrying", "4 waiting"], ["5 waiting"]]);
  },
);

contract(
  "the emergency pause and a hold stop delivery but not publishing, and survive a restart",
  async (rig) => {
    await rig.queue("q");
    await rig.queue("held", { outgoing: false });
    await rig.configure({ paused: true });
    await rig.send("q", ["x"]);
    await rig.send("held", ["y"]);
    await rig.restart();
    expect(await rig.receive("q")).toEqual([]);

    await rig.configure({ paused: false });
    expect([await rig.drain("q"), await rig.drain("held")]).toEqual([["x"], []]);
    await rig.workspace.queues.patch("held", { outgoing: true }, ACTOR);
    expect(await rig.drain("held")).toEqual(["y"]);
    expect((await rig.audit()).slice(0, 3)).toEqual(["queue.release", "workspace.resume", "workspace.pause"]);
  },
);

contract("a queue with an output cannot be received from", async (rig) => {
  await rig.queue("q", { output: OUTPUT });

  await expect(rig.receive("q")).rejects.toMatchObject(refusedAs("has-output"));
});

contract("a body that has lost its checksum is set aside, and never delivered", async (rig) => {
  await rig.queue("q");
  await rig.send("q", ["damaged", "sound"]);
  await rig.database.write(({ db }) =>
    db
      .updateTable("messages")
      .set({ bodyStart: Buffer.from("damAged") })
      .where("size", "=", bytesIn("q", "damaged"))
      .execute(),
  );

  expect(await rig.drain("q")).toEqual(["sound"]);
  expect((await rig.workspace.overflow.list(ALL)).items).toMatchObject([{ why: "damaged-body" }]);
});

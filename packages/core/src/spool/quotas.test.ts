import { KB } from "@respool/contracts";
import { contract, refusedAs } from "@respool/testing/contract";
import { ACTOR, ALL, numbered } from "@respool/testing/rig";
import { expect } from "vitest";
import { DAY_MS } from "../time.ts";

const LARGE = "h".repeat(60 * KB);
const BESIDE_THE_BODY = {
  headers: { headers: [["note", LARGE]] },
  "a content type": { contentType: LARGE },
  "correlation data": { properties: { mqtt: { qos: 1, clientId: "c", correlationBase64: LARGE } } },
};

/** How many one-byte messages are confirmed before the first refusal. */
async function fill(rig, more, code) {
  for (let confirmed = 0; confirmed < 100; confirmed += 1) {
    const refusal = await rig.publish("t", "x", more).then(
      () => null,
      (error) => error,
    );
    if (!refusal) continue;
    expect(refusal).toMatchObject(refusedAs(code));
    return confirmed;
  }
  return Infinity;
}

for (const [what, more] of Object.entries(BESIDE_THE_BODY))
  contract(`a queue's quota counts ${what}`, async (rig) => {
    await rig.queue("q", { subscriptions: ["t"], maxSpoolMb: 1 });

    expect(await fill(rig, more, "queue-full")).toBe(17);
    expect((await rig.stats("q")).bytes).toBeGreaterThan(17 * LARGE.length);
    expect(await rig.drain("q")).toHaveLength(17);
    expect((await rig.workspace.describe()).stats.bytes).toBe(0);
  });

contract("the quotas of the workspace, of Overflow and of the replay log count headers", async (rig) => {
  await rig.log({ maxSpoolMb: 1 });
  await rig.configure({ overflow: { maxSpoolMb: 1 } });
  await rig.queue("q", { subscriptions: ["t"], maxMessages: 1, whenFull: "overflow" });
  expect(await fill(rig, BESIDE_THE_BODY.headers, "overflow-full")).toBe(1 + 17);
  expect(await rig.logged()).toHaveLength(17);

  await rig.configure({ maxSpoolMb: 2, overflow: { maxSpoolMb: 100 } });
  expect(await fill(rig, BESIDE_THE_BODY.headers, "spool-full")).toBe(34 - 18);
});

contract("a message's own size is its body's, wherever it is shown", async (rig) => {
  const body = "b".repeat(5_000);
  await rig.log();
  await rig.queue("q", { maxMessages: 1, whenFull: "overflow" });
  await rig.send("q", [body, body], BESIDE_THE_BODY.headers);
  const { messages, overflow, replayLog, failures } = rig.workspace;
  const shown = [
    ...(await messages.browse("q", ALL)).items,
    ...(await overflow.list(ALL)).items,
    ...(await replayLog.messages(ALL)).items,
  ];
  await rig.nack("q", await rig.receive("q"), "no", "permanent");
  const [failure] = await rig.failures();
  expect([...shown, failure].map(({ size }) => size)).toEqual(Array(5).fill(body.length));

  const { revision } = await failures.get(failure.id);
  await failures.edit(failure.id, { body: Buffer.from("short"), revision, deliverStale: false }, ACTOR);
  expect((await messages.browse("q", ALL)).items).toMatchObject([{ size: "short".length }]);
  expect((await rig.stats("q")).bytes).toBeGreaterThan(LARGE.length);
});

contract("G9: a failure's long error counts towards the quotas, wherever the failure lies", async (rig) => {
  const stats = async () => (await rig.workspace.describe()).stats;
  await rig.configure({ maxSpoolMb: 1, overflow: { maxSpoolMb: 1 } });
  await rig.queue("q", { subscriptions: ["t"], failureRetention: { maxMessages: 2 } });
  await rig.send("q", numbered(30));
  await rig.nack("q", await rig.receive("q"), "é".repeat(30 * KB), "permanent");
  await rig.advance(60_000);

  const { bytes, failedBytes, overflowBytes, failedInOverflow } = await stats();
  expect(bytes).toBeGreaterThan(29 * LARGE.length);
  expect([failedBytes + overflowBytes, failedInOverflow]).toEqual([bytes, 17]);
  expect(await fill(rig, {}, "spool-full")).toBe(0);

  await rig.advance(31 * DAY_MS);
  expect(await stats()).toMatchObject({ bytes: 0, failedBytes: 0, overflowBytes: 0 });
});

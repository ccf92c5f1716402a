import { KB } from "@respool/contracts";
import { contract, refusedAs } from "@respool/testing/contract";
import { ACTOR, ALL, bytesIn, numbered } from "@respool/testing/rig";
import { expect } from "vitest";
import { overflowNeedBytes } from "../overflow/overflow-record.ts";
import { DAY_MS } from "../time.ts";

/** Words of letters, which no template takes for a value. */
const word = (number: number) => [...String(number)].map((digit) => "ghijklmnop"[Number(digit)]).join("");

contract("failures group by queue, reason and template, largest first", async (rig) => {
  await rig.queue("a", { maxAttempts: 1 });
  await rig.queue("b");
  await rig.fail("a", ["1"], 'column "sku" does not exist');
  await rig.fail("b", ["2", "3"], 'column "sku" does not exist');
  await rig.advance(1_000);
  await rig.fail("a", ["4", "5"], 'column "lot" does not exist');
  await rig.send("a", ["6"]);
  await rig.nack("a", await rig.receive("a"), 'column "lot" does not exist', "transient");

  const page = await rig.workspace.causes.list({ limit: 2 });
  const rest = await rig.workspace.causes.list({ limit: 2, cursor: page.nextCursor });
  expect(page).toMatchObject({
    total: 6,
    causes: 3,
    items: [
      { queue: "a", count: 3 },
      { queue: "b", count: 2 },
    ],
  });
  expect(rest).toMatchObject({ items: [{ reason: "retries-exhausted", count: 1 }], nextCursor: null });
  expect(page.items[0]).toMatchObject({
    output: "a",
    template: "column ‹value› does not exist",
    sampleError: 'column "lot" does not exist',
    firstAt: new Date(rig.clock.now() - 1_000).toISOString(),
    lastAt: new Date(rig.clock.now()).toISOString(),
  });
  expect(await rig.workspace.causes.list({ ...ALL, queue: "b" })).toMatchObject({
    total: 2,
    items: [{ queue: "b" }],
  });
});

contract("failures without an error, or with a blank one, share a cause", async (rig) => {
  await rig.queue("q");
  for (const error of [null, "", " \n"]) await rig.fail("q", ["x"], error);

  expect(await rig.causes()).toMatchObject([{ count: 3, template: "Refused without a reason" }]);
});

contract("a long or broken error is kept, and cut visibly", async (rig) => {
  await rig.queue("q");
  await rig.fail("q", ["x"], `a\0b\ud800${"€".repeat(40_000)}`);
  const [{ error }] = await rig.failures();

  expect(error).toMatch(/^a\uFFFDb\uFFFD€+… \[cut: the error was 120008 bytes long\]$/);
  expect(Buffer.byteLength(error)).toBeLessThanOrEqual(64 * KB);
});

contract("past 500 causes, further errors share a mixed group that allows only selections", async (rig) => {
  await rig.queue("q");
  await rig.send("q", numbered(504));
  const fail = (await rig.receive("q")).map(({ receipt }, index) => ({
    receipt,
    error: `broken ${word(index === 503 ? 0 : index)}`,
    errorClass: "permanent",
  }));
  await rig.settle("q", { fail });
  const [mixed, known] = await rig.causes();

  expect([mixed, known]).toMatchObject([
    { mixed: true, count: 3 },
    { mixed: false, count: 2 },
  ]);
  for (const action of [rig.test, rig.replay, rig.discard]) {
    await expect(action.call(rig, mixed)).rejects.toMatchObject(refusedAs("mixed-group"));
  }
  const { items } = await rig.workspace.failures.list({ ...ALL, cause: mixed.id });
  expect(
    await rig.workspace.failures.discard(
      items.map(({ id }) => id),
      ACTOR,
    ),
  ).toMatchObject({ done: 3 });
});

contract("a queue that does not group has failures and no causes", async (rig) => {
  await rig.queue("q", { groupFailures: false });
  await rig.fail("q", ["x"]);

  expect(await rig.workspace.causes.list(ALL)).toMatchObject({ total: 1, causes: 0, items: [] });
  expect(await rig.failures()).toMatchObject([{ causeId: null }]);
});

contract("a cause lists the first published first, and all failures the last failed first", async (rig) => {
  await rig.queue("q");
  await rig.send("q", numbered(3));
  const [one, two, three] = await rig.receive("q");
  await rig.nack("q", [two, three, one], "no", "permanent");
  const pages = async (query) => {
    const first = await rig.workspace.failures.list({ limit: 2, ...query });
    const second = await rig.workspace.failures.list({ limit: 2, ...query, cursor: first.nextCursor });
    return [...first.items, ...second.items].map(({ preview }) => preview).concat(second.nextCursor ?? []);
  };

  expect(await pages({ cause: (await rig.cause()).id })).toEqual(["1", "2", "3"]);
  expect(await pages({})).toEqual(["1", "3", "2"]);
  expect(await pages({ queue: "q", q: "NO" })).toEqual(["1", "3", "2"]);
});

contract("search finds text in the payload, error, topic, headers and id, as plain text", async (rig) => {
  await rig.queue("q", { subscriptions: [">"] });
  const { id } = await rig.publish("plant/line7", `${"x".repeat(9_000)}9007199254740993`, {
    headers: [["tenant", "Ürün"]],
  });
  await rig.fail("q", [], "disk 100% full");
  await rig.fail("q", ["other"]);
  const hits = async (q) =>
    (await rig.workspace.failures.list({ ...ALL, q })).items.map(({ messageId }) => messageId);

  for (const q of ["9007199254740993", "0% f", "line7", "ürün", id]) expect(await hits(q)).toEqual([id]);
  for (const q of ["9007199254740992", "d%l", ".*"]) expect(await hits(q)).toEqual([]);
});

contract("G5: bytes, content type and headers are the same after failure, export and replay", async (rig) => {
  const body = Buffer.concat([Buffer.from([0x08, 0xff, 0xfe, 0x00, 0x80]), Buffer.alloc(10_000, 7)]);
  const headers = [
    ["b", "1"],
    ["__proto__", "€\n"],
    ["b", "2"],
  ];
  const same = {
    contentType: "x/y",
    headers: JSON.parse('{"b":["1","2"],"__proto__":"€\\n"}'),
    bodyBase64: body.toString("base64"),
  };
  await rig.queue("q", { subscriptions: ["t"] });
  await rig.publish("t", body, { headers, contentType: "x/y" });
  await rig.fail("q", []);
  const [failure] = await rig.failures();
  const cause = await rig.cause();

  expect(failure.preview).toMatch(/^08 FF FE 00 80 07/);
  expect(await rig.workspace.failures.body(failure.id)).toEqual(body);
  const exported = [];
  for await (const one of await rig.workspace.exports.cause(cause.id, { through: cause.through }, ACTOR))
    exported.push(one);
  expect((await rig.workspace.audit.list(ALL)).items[0]).toMatchObject({
    action: "failures.export",
    actor: ACTOR,
    target: `${cause.queue}: ${cause.template}`,
  });
  await rig.replay(cause);
  await rig.restart();
  await rig.advance();
  const seen = [...exported, ...(await rig.receive("q"))];
  expect(seen).toMatchObject([same, same]);
  expect(seen.map((one) => JSON.stringify(one.headers))).toEqual(Array(2).fill(JSON.stringify(same.headers)));
});

contract(
  "a failure keeps its id and history through a replay, and is filed under its new error",
  async (rig) => {
    await rig.queue("q", { subscriptions: ["plant/>"], maxAttempts: 2, retryDelayMs: 0 });
    await rig.publish("plant/a", "x");
    await rig.nack("q", await rig.receive("q"), "busy", "transient");
    await rig.nack("q", await rig.receive("q"), "still busy", "transient");
    const [before] = await rig.failures();
    await rig.test(await rig.cause());
    const replayed = await rig.receive("q");
    await rig.nack("q", replayed, "malformed", "permanent");

    expect(replayed).toMatchObject([{ id: before.messageId, attempt: 1, replayed: true }]);
    expect(await rig.causes()).toMatchObject([{ template: "malformed" }]);
    expect(await rig.workspace.failures.get(before.id)).toMatchObject({
      trace: { sentByName: false, subscription: "plant/>", output: null },
      timeline: [
        { type: "published" },
        { type: "attempt-failed", attempt: 1, error: "busy" },
        { type: "attempt-failed", attempt: 2, error: "still busy" },
        { type: "failed", reason: "retries-exhausted" },
        { type: "tested", actor: ACTOR },
        { type: "attempt-failed", attempt: 1, error: "malformed" },
        { type: "failed", reason: "refused" },
      ],
    });
  },
);

contract("failures past their days are deleted, and the audit trail says how many", async (rig) => {
  await rig.queue("q");
  await rig.fail("q", numbered(1_200));
  await rig.advance(DAY_MS);
  await rig.fail("q", ["younger"]);
  await rig.advance(29 * DAY_MS);

  expect(await rig.failures()).toMatchObject([{ preview: "younger" }]);
  expect((await rig.audit())[0]).toBe("failures.delete-old 1200");
});

contract(
  "past the count the oldest failures move to Overflow and keep their cause, unless it is full",
  async (rig) => {
    await rig.configure({
      overflow: { maxSpoolMb: overflowNeedBytes(bytesIn("q", "1", "2", "3"), 3) / 1_024 / 1_024 },
    });
    await rig.queue("q", { failureRetention: { maxMessages: 2 } });
    await rig.fail("q", numbered(6));
    await rig.advance(1_000);
    const cause = await rig.cause();

    expect(cause).toMatchObject({ count: 3, overflow: 3 });
    expect((await rig.workspace.overflow.list(ALL)).items).toMatchObject(
      ["3", "2", "1"].map((preview) => ({ preview, why: "failure-retention", causeId: cause.id })),
    );
  },
);

contract("retention leaves the failures that a job covers", async (rig) => {
  await rig.queue("q", { inOrder: true });
  await rig.fail("q", numbered(5));
  await rig.replay(await rig.cause());
  await rig.workspace.queues.patch("q", { failureRetention: { maxMessages: 1 } }, ACTOR);
  await rig.advance(31 * DAY_MS);

  expect(await rig.drain("q")).toEqual(numbered(5));
});

contract("an emptied cause answers for 30 days", async (rig) => {
  await rig.queue("q");
  await rig.fail("q", ["x"]);
  const cause = await rig.cause();
  await rig.advance(29 * DAY_MS);
  await rig.discard(cause);
  await rig.advance(29 * DAY_MS);
  expect(await rig.cause(cause)).toMatchObject({ count: 0, job: { type: "discard", state: "done" } });

  await rig.advance(2 * DAY_MS, { stepMs: DAY_MS });
  await expect(rig.cause(cause)).rejects.toMatchObject(refusedAs("not-found"));
});

contract("G5: control characters in stored text, NUL among them, are kept", async (rig) => {
  const contentType = "a \0 \u0001 \u0001\u0002 \0\u0001 ü 💥";
  const error = contentType.replaceAll("\0", "");
  await rig.queue("q");
  await rig.fail("q", numbered(2), error, { contentType });
  expect(await rig.causes()).toMatchObject([{ count: 2, sampleError: error }]);
  await rig.replay(await rig.cause());
  await rig.advance();
  expect(await rig.receive("q")).toMatchObject([{ contentType }, { contentType }]);
});

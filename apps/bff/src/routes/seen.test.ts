import type { ApiClient } from "@respool/testing/clients/api-client";
import { serverForTest } from "@respool/testing/start-in-process";
import { expect, test } from "vitest";

const params = { name: "q" };
const CHANGED = { status: 409, code: "changed-meanwhile" };
const inQuery = (seen: object) => ({ seen: JSON.stringify(seen) });

function send(api: ApiClient, count: number) {
  const messages = Array.from({ length: count }, () => ({ queue: "q", body: "x" }));
  return api.call("publishBatch", { body: { messages } });
}

test("a small queue is not deleted with even one message more than was seen", async () => {
  const { api } = await serverForTest();
  await api.call("putQueue", { params });
  await send(api, 53);
  for (const messages of [0, 49, 52])
    expect(await api.refusal("deleteQueue", { params, query: inQuery({ messages }) })).toMatchObject(CHANGED);
  await api.call("deleteQueue", { params, query: inQuery({ messages: 53 }) });
});

test("a deletion of over 100 messages is refused once more than a tenth more would go", async () => {
  const { api } = await serverForTest();
  await api.call("putReplayLog");
  await api.call("putQueue", { params });
  await send(api, 115);

  for (const route of ["deleteReplayLog", "deleteQueue"] as const) {
    const asSeen = (messages: number) => ({ params, query: inQuery({ messages }) });
    for (const messages of [0, 100, 104])
      expect(await api.refusal(route, asSeen(messages))).toMatchObject(CHANGED);
    await api.call(route, asSeen(105));
  }
  expect((await api.call("listQueues")).items).toEqual([]);
});

test("of two changes to one setting that were shown the same, one is saved, and other settings do not count", async () => {
  const { api } = await serverForTest();
  await api.call("putQueue", { params, body: { maxAttempts: 5 } });
  await api.call("patchQueue", { params, body: { failureRetention: { days: 3 } } });
  const seen = { maxAttempts: 5, output: null, failureRetention: { maxMessages: 10_000 } };
  const answers = await Promise.all(
    [6, 7].map((maxAttempts) => api.send("patchQueue", { params, body: { maxAttempts, seen } })),
  );

  expect(answers.map(({ status }) => status).sort()).toEqual([200, 409]);
  const { maxAttempts } = await api.call("getQueue", { params });
  expect(await answers.find(({ ok }) => !ok)?.json()).toMatchObject({
    errors: [
      { field: "maxAttempts", detail: expect.stringContaining(`changed to ${maxAttempts} meanwhile`) },
    ],
  });
});

test("a save does not create again what was deleted meanwhile", async () => {
  const { api } = await serverForTest();
  const body = { url: "http://127.0.0.1:9/", seen: { format: "slack" } };

  expect(await api.refusal("putWebhook", { params, body })).toMatchObject(CHANGED);
  expect((await api.call("getAlerts")).webhooks).toEqual([]);
});

test("a purge, a trim and a deletion of the log do not end a replay that was not shown", async () => {
  const { api } = await serverForTest();
  await api.call("putReplayLog");
  await api.call("putQueue", { params });
  for (const count of [1_000, 1]) await send(api, count);
  const { through } = await api.call("startLogReplay", { params, body: { from: "beginning" } });
  const seen = { replays: 0 };

  expect(await api.refusal("purgeQueue", { params, body: { through, seen } })).toMatchObject(CHANGED);
  expect(await api.refusal("trimReplayLog", { body: { all: true, seen } })).toMatchObject(CHANGED);
  expect(await api.refusal("deleteReplayLog", { query: inQuery(seen) })).toMatchObject(CHANGED);
  expect(await api.refusal("cancelLogReplay", { params, query: inQuery({ job: "j1" }) })).toMatchObject(
    CHANGED,
  );
  await api.call("trimReplayLog", { body: { all: true, seen: { replays: 1 } } });
});

test("a seen that cannot be checked is refused by name", async () => {
  const { api } = await serverForTest();
  await api.call("putQueue", { params });
  const faults = {
    "{": "seen",
    "[]": "seen",
    '{"mesages":0}': "seen.mesages",
    '{"messages":"0"}': "seen.messages",
  };

  for (const [seen, field] of Object.entries(faults))
    expect(await api.refusal("deleteQueue", { params, query: { seen } })).toMatchObject({
      errors: [{ field }],
    });
});

import { newQueue, only, receiveAll } from "@respool/testing/arrange";
import { serverForTest } from "@respool/testing/start-in-process";
import { expect, test } from "vitest";

test("what GET gives of a log can be sent back, and a PUT with no body changes nothing", async () => {
  const { api } = await serverForTest();
  expect((await api.refusal("getReplayLog")).status).toBe(404);
  const body = { maxSpoolMb: 5, topicFilterEnabled: true, subscriptions: ["a/>"] };
  expect((await api.send("putReplayLog", { body })).status).toBe(201);
  const log = await api.call("getReplayLog");

  expect(await api.call("putReplayLog", { body: log })).toEqual(log);
  expect(await api.call("putReplayLog")).toEqual(log);
  expect(await api.call("patchReplayLog", { body: { maxSpoolMb: null } })).toEqual({
    ...log,
    maxSpoolMb: 1_024,
  });
  await api.call("deleteReplayLog");
  expect((await api.call("getWorkspace")).hasReplayLog).toBe(false);
});

test("Two time zones: each of the two 02:30s in Berlin names its own first message", async () => {
  const { api, clock } = await serverForTest();
  await api.call("putReplayLog");
  const params = await newQueue(api, { subscriptions: ["t"] });
  clock.jump(Date.parse("2026-10-25T00:30:00Z") - clock.now());
  await api.call("publishToTopic", { params: { topic: "t" }, body: "summer" });
  clock.jump(3_600_000);
  await api.call("publishToTopic", { params: { topic: "t" }, body: "winter" });
  const from = (time: string) => ({ params, body: { from: "time", time } });

  expect(await api.call("previewLogReplay", from("2026-10-25T02:30:00+02:00"))).toMatchObject({
    willArrive: 2,
    first: { preview: "summer" },
  });
  expect(await api.call("previewLogReplay", from("2026-10-25T02:30:00+01:00"))).toMatchObject({
    willArrive: 1,
    first: { preview: "winter" },
  });
  expect((await api.refusal("startLogReplay", from("2026-10-25T02:30:00"))).detail).toMatch(
    /^time .* with its zone/,
  );
  expect((await api.refusal("trimReplayLog", { body: { before: "2026-10-25" } })).detail).toMatch(
    /^before .* with its zone/,
  );
});

test("a replay, a cancel and a trim answer with what they did", async () => {
  const { api } = await serverForTest();
  await api.call("putReplayLog");
  const params = await newQueue(api, { subscriptions: ["t"] });
  const { id } = await api.call("publishToTopic", { params: { topic: "t" }, body: "x" });

  expect(only((await api.call("listLoggedMessages")).items)).toMatchObject({ id, topic: "t", size: 1 });
  expect((await api.call("startLogReplay", { params, body: { from: "beginning" } })).replay.state).toBe(
    "pending-complete",
  );
  expect(await receiveAll(api, params)).toMatchObject([{ id, replayed: true }]);
  expect(only((await api.call("listQueues", { query: { replayed: "true" } })).items).name).toBe(params.name);
  expect((await api.call("cancelLogReplay", { params })).replay).toMatchObject({
    state: "failed",
    reason: "Cancelled by admin token.",
  });
  expect(only((await api.call("getLogHistogram")).buckets).messages).toBe(1);
  for (const body of [{}, { all: false }, { all: true, before: "2026-01-01T00:00:00Z" }]) {
    expect((await api.refusal("trimReplayLog", { body })).code).toBe("invalid");
  }
  expect(await api.call("trimReplayLog", { body: { all: true } })).toMatchObject({
    type: "trim",
    queue: null,
    moved: 1,
  });
  expect((await api.call("getStats", { query: { range: "30d" } })).points).toHaveLength(120);
});

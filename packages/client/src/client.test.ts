import { serverForTest } from "@respool/testing/start-in-process";
import { expect, onTestFinished, test, vi } from "vitest";
import { PermanentError, Respool } from "./index.ts";

const QUEUE = "GET /workspaces/{workspace}/queues/{name}";
const params = { name: "orders" };
const until = (check) => vi.waitFor(check, { timeout: 20_000, interval: 5 });

function gate() {
  let open = () => {};
  const opened = new Promise<void>((resolve) => (open = resolve));
  return { open, opened };
}

async function arrange(settings = {}) {
  const server = await serverForTest();
  const respool = new Respool({ url: server.url, token: server.adminToken });
  await respool.call("PUT /workspaces/{workspace}/queues/{name}", {
    params,
    body: { subscriptions: ["shop/>"], ...settings },
  });
  const errors = [];
  const consume = (handler, options = {}) => {
    const after = (ms, callback) => server.clock.after(ms, callback);
    const consumer = respool.consume("orders", handler, {
      after,
      onError: (error) => errors.push(error),
      ...options,
    });
    consumer.done.catch(() => {});
    onTestFinished(() => consumer.stop().catch(() => {}));
    return consumer;
  };
  const queue = () => respool.call(QUEUE, { params });
  return { server, respool, consume, errors, queue };
}

test("G5: texts, bytes and JSON arrive as they were published, and a return acknowledges", async () => {
  const { respool, consume, queue } = await arrange();
  const bytes = new Uint8Array([9, 0xff, 0, 1, 9]).subarray(1, 4);
  expect(await respool.publish({ topic: "shop/a", body: "größe", headers: { a: ["1", "2"] } })).toMatchObject(
    { queues: 1 },
  );
  await respool.publishAll([
    { queue: "orders", body: bytes },
    { topic: "shop/b", json: { id: 7 } },
  ]);
  const got = [];
  consume((message) => got.push(message));
  await until(async () => expect((await queue()).totals.delivered).toBe(3));

  expect([got[0].text(), got[0].headers, got[0].attempt]).toEqual(["größe", { a: ["1", "2"] }, 1]);
  expect([...got[1].bytes()]).toEqual([0xff, 0, 1]);
  expect(() => got[1].text()).toThrow(PermanentError);
  expect([got[2].json(), got[2].contentType]).toEqual([{ id: 7 }, "application/json"]);
});

test("what a handler throws is the failure's text, and errors of one kind make one cause", async () => {
  const { respool, consume, queue } = await arrange({ maxAttempts: 1 });
  await respool.publishAll(
    ["1042", "1043", "not JSON", "nor this", '"text"'].map((body) => ({ queue: "orders", body })),
  );
  consume(async (message) => {
    const order = message.json();
    if (typeof order === "string") throw "a lone \ud800";
    throw new TypeError(`Order ${order} has no customer`, { cause: new Error("no row") });
  });
  await until(async () => expect((await queue()).stats.failed).toBe(5));

  const { items } = await respool.call("GET /workspaces/{workspace}/causes");
  expect(items.map(({ count, reason, template }) => [count, reason, template]).sort()).toEqual([
    [1, "retries-exhausted", "a lone \ufffd"],
    [2, "refused", "PermanentError: The body is not JSON"],
    [
      2,
      "retries-exhausted",
      expect.stringMatching(/^TypeError: Order ‹\w+› has no customer.*Error: no row$/s),
    ],
  ]);
  expect(items.find(({ template }) => template.startsWith("TypeError")).sampleError).toContain(
    "client.test.ts",
  );
});

test("a slow handler keeps its message, for three times the queue's timeout", async () => {
  const { server, respool, consume, queue, errors } = await arrange({ ackTimeoutMs: 3_000 });
  await respool.publish({ queue: "orders", body: "slow" });
  const [started, work] = [gate(), gate()];
  const calls = vi.spyOn(respool, "call");
  consume(() => {
    started.open();
    return work.opened;
  });
  await started.opened;
  for (let second = 0; second < 9; second += 1) {
    server.clock.advance(1_000);
    await calls.mock.results.at(-1).value;
    await server.broker.idle();
  }
  work.open();

  await until(async () => expect((await queue()).totals.delivered).toBe(1));
  expect(errors).toEqual([]);
});

test("a handler hears that its message was taken away, and its acknowledgement is reported", async () => {
  const { server, respool, consume, errors } = await arrange({ ackTimeoutMs: 3_000, retryDelayMs: 60_000 });
  await respool.publish({ queue: "orders", body: "slow" });
  const started = gate();
  const timers = [];
  const after = (_ms, callback) => {
    timers.push(callback);
    return () => {};
  };
  consume(
    (_, { signal }) => {
      started.open();
      return new Promise((resolve) => signal.addEventListener("abort", resolve));
    },
    { after },
  );
  await started.opened;
  await server.broker.idle();
  server.clock.advance(3_001);
  await server.broker.idle();
  timers[0]();

  await until(() => expect(errors[0].message).toMatch(/no longer this consumer's/));
});

test("stop waits for the messages in hand, settles them, and takes no others", async () => {
  const { respool, consume, queue } = await arrange();
  await respool.publishAll(["1", "2", "3", "4", "5"].map((body) => ({ queue: "orders", body })));
  const work = gate();
  const got = [];
  const consumer = consume(
    (message) => {
      got.push(message.text());
      return work.opened;
    },
    { concurrency: 2 },
  );
  await until(() => expect(got).toHaveLength(2));
  const stopped = consumer.stop();
  work.open();
  await stopped;

  expect(got).toEqual(["1", "2"]);
  expect((await queue()).stats).toMatchObject({ waiting: 3, inFlight: 0 });
});

test("stop leaves no message held, although a receive is under way", async () => {
  const { respool, consume, queue } = await arrange();
  await respool.publish({ queue: "orders", body: "1" });
  const got = [];
  const fetched = fetch;
  const spy = vi.spyOn(globalThis, "fetch").mockImplementationOnce(async (request, options) => {
    const response = await fetched(request, options);
    void consumer.stop();
    options?.signal?.throwIfAborted();
    return response;
  });
  onTestFinished(() => spy.mockRestore());
  const consumer = consume((message) => got.push(message.text()));
  await consumer.done;

  expect([got, (await queue()).stats.inFlight]).toEqual([["1"], 0]);
});

test("a consumer rides out calls that get no answer, and ends when its queue is deleted", async () => {
  const { respool, consume, queue, errors } = await arrange();
  await respool.publish({ queue: "orders", body: "1" });
  const realFetch = fetch;
  const toFail = new Set(["receive", "settle"]);
  const spy = vi
    .spyOn(globalThis, "fetch")
    .mockImplementation((request, options) =>
      toFail.delete(request.url?.split("/").at(-1))
        ? Promise.reject(new TypeError("fetch failed"))
        : realFetch(request, options),
    );
  onTestFinished(() => spy.mockRestore());
  const after = (ms, callback) => {
    if (ms < 1_000) queueMicrotask(callback);
    return () => {};
  };
  const consumer = consume(() => {}, { after });
  await until(async () => expect((await queue()).totals.delivered).toBe(1));
  expect(errors.map(({ code }) => code)).toEqual(["no-answer", "no-answer"]);

  await respool.call("DELETE /workspaces/{workspace}/queues/{name}", { params });
  await expect(consumer.done).rejects.toMatchObject({ name: "ApiError", code: "not-found" });
});

test("mistakes are named, and no error holds the token", async () => {
  const { server, respool } = await arrange();
  const stranger = new Respool({ url: server.url, token: "wrong" });

  await expect(stranger.publish({ queue: "orders", body: "" })).rejects.toMatchObject({ status: 401 });
  await expect(respool.publish({ queue: "orders", body: "", ttlMs: -1 })).rejects.toMatchObject({
    code: "invalid",
    fields: { "messages.0.ttlMs": expect.any(String) },
  });
  await expect(respool.call(QUEUE, { params: { name: ".." } })).rejects.toThrow(
    'name must not be empty, "." or ".."',
  );
  expect(() => new Respool({ url: "localhost:8480" })).toThrow("must start with http://");
  expect(() => new Respool({ token: "se\ncret" })).toThrow(
    /^The token must be printable ASCII without spaces\.$/,
  );
  expect(() => respool.consume("orders", () => {}, { concurrency: 0 })).toThrow("concurrency must be");
});

import { newQueue } from "@respool/testing/arrange";
import { startDestination } from "@respool/testing/http-destination";
import { serverForFile } from "@respool/testing/start-in-process";
import { expect, test } from "vitest";

const server = await serverForFile();
const { api } = server;

/** The fields that a call was refused for. */
async function refusedFor(answer: Promise<Response>): Promise<string[]> {
  const { errors = [] } = (await (await answer).json()) as { errors?: { field: string }[] };
  return errors.map(({ field }) => field);
}

test("an output's headers and secret do not follow its URL to another port", async () => {
  const [old, other] = [await startDestination(), await startDestination()];
  const secrets = { headers: { Authorization: "Bearer one", "X-Key": "two" }, secret: "three" };
  const params = await newQueue(api, { output: { type: "http", url: old.url, ...secrets } });
  const patch = (output: object) => refusedFor(api.send("patchQueue", { params, body: { output } }));
  const all = ["output.headers.Authorization", "output.headers.X-Key", "output.secret"];

  expect(await patch({ url: `${old.url}/elsewhere?a=b` })).toEqual([]);
  expect(await patch({ url: other.url })).toEqual(all);
  expect(await patch({ url: old.url.replace("http", "https") })).toEqual(all);
  expect(await patch({ url: other.url, secret: null, headers: { "X-Key": "new" } })).toEqual([all[0]]);
  const body = { output: { type: "http", url: other.url } } as const;
  expect(await refusedFor(api.send("putQueue", { params, body }))).toEqual(all);
  await api.call("testOutput", { params });
  expect(old.received).toMatchObject([{ request: { headers: { authorization: "Bearer one" } } }]);

  expect(
    await patch({ url: other.url, secret: null, headers: { "X-Key": "new", Authorization: null } }),
  ).toEqual([]);
  await api.call("testOutput", { params });
  expect(other.received).toMatchObject([{ request: { headers: { "x-key": "new" } } }]);
  expect(other.received[0]?.request.headers).not.toHaveProperty("authorization");
});

test.each([
  [{ type: "mqtt", username: "ann" }, "mqtt://localhost", "mqtt://LOCALHOST:1883", "mqtt://127.0.0.1"],
  [
    { type: "postgres", table: "t", columns: [{ name: "a" }] },
    "postgres://ann@127.0.0.1:1/a?sslmode=require",
    "postgresql://ann@127.0.0.1:1/b?sslmode=verify-full",
    "postgres://ann@127.0.0.1:1/b",
  ],
])("the password of %j stays with its address", async (settings, url, same, other) => {
  // Held and empty, so that nothing connects.
  const params = await newQueue(api, {
    outgoing: false,
    output: { ...settings, url, password: "one" },
  } as object);
  const patch = (output: object) => refusedFor(api.send("patchQueue", { params, body: { output } }));
  expect(await patch({ url: same })).toEqual([]);
  expect(await patch({ url: other })).toEqual(["output.password"]);
  expect(await patch({ url: other, password: "two" })).toEqual([]);
});

test("a source's password is neither saved nor tested with another address", async () => {
  const [old, other] = [await startDestination(), await startDestination()];
  const params = { name: "old" };
  const source = { type: "rabbitmq", username: "ann", queue: "dead", draining: false } as const;
  await api.call("putSource", {
    params,
    body: { ...source, url: `amqp://127.0.0.1:${old.port}`, password: "one" },
  });
  const body = { ...source, url: `amqp://127.0.0.1:${other.port}` };
  expect(await refusedFor(api.send("testSource", { params, body }))).toEqual(["password"]);
  expect(await refusedFor(api.send("putSource", { params, body }))).toEqual(["password"]);
  expect(await refusedFor(api.send("putSource", { params, body: { ...body, password: "two" } }))).toEqual([]);
});

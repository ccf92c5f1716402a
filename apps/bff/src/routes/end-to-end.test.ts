import { exportedFailure, MB } from "@respool/contracts";
import { causeOf, failWaiting, newQueue, only, receiveAll, statsOf } from "@respool/testing/arrange";
import { exactly } from "@respool/testing/clients/checked-answer";
import { startDestination } from "@respool/testing/http-destination";
import { serverForFile } from "@respool/testing/start-in-process";
import { expect, test } from "vitest";

const { api } = await serverForFile();

async function download(response: Promise<Response>): Promise<Buffer> {
  return Buffer.from(await (await response).arrayBuffer());
}

test.each([
  [
    "Digits lost",
    Buffer.from('{"id":9007199254740993,"price":1.10,"note":"a"}'),
    '9007199254740993,"price":1.10',
  ],
  ["Bytes through a string", Buffer.from("08FFFE0080", "hex"), "08 FF FE 00 80"],
  ["Large body", Buffer.from(JSON.stringify({ rows: "r".repeat(5 * MB) })), '{"rows":"rrr'],
])("G5, %s: the same message is shown, exported and delivered, alone and in bulk", async (_, body, shown) => {
  let status = 422;
  const { url, received } = await startDestination((response) =>
    response.writeHead(status).end("no such column"),
  );
  const params = await newQueue(api, { output: { type: "http", url } });
  const headers = { "content-type": "application/x-thing; v=1", "respool-header-site": "Z%C3%BCrich" };
  for (let count = 0; count < 4; count += 1) await api.call("publishToQueue", { params, headers, body });
  await expect.poll(async () => (await statsOf(api, params)).failed, { timeout: 20_000 }).toBe(4);

  const cause = await causeOf(api, params);
  const { id } = only((await api.call("listFailures", { query: { cause: cause.id, limit: 1 } })).items);
  const envelope = { contentType: headers["content-type"], headers: { site: "Zürich" }, size: body.length };
  const detail = await api.call("getFailure", { params: { id } });
  expect(detail).toMatchObject({ ...envelope, preview: expect.stringContaining(shown) });
  expect(JSON.stringify(detail).length).toBeLessThan(2_000);
  expect((await download(api.send("getFailureBody", { params: { id } }))).equals(body)).toBe(true);
  expect(await download(api.send("getFailureBody", { params: { id }, query: { maxBytes: 3 } }))).toEqual(
    body.subarray(0, 3),
  );
  const lines = (await download(api.send("exportCause", { params: cause }))).toString().trimEnd().split("\n");
  expect(lines).toHaveLength(4);
  for (const line of lines) {
    const { body: text, bodyBase64 = "", ...rest } = exactly(exportedFailure, JSON.parse(line));
    expect(rest).toMatchObject(envelope);
    expect((text ? Buffer.from(text) : Buffer.from(bodyBase64, "base64")).equals(body)).toBe(true);
  }

  status = 200;
  await api.call("replayFailures", { body: { ids: [id] } });
  await api.call("testCause", { params: cause });
  const job = await api.call("replayCause", { params: cause, body: { through: cause.through } });
  await expect
    .poll(() => api.call("getJob", { params: job }), { timeout: 20_000 })
    .toMatchObject({ state: "done", delivered: 2 });
  await expect
    .poll(() => api.call("getCause", { params: cause }))
    .toMatchObject({ count: 0, test: { state: "delivered" } });
  await expect.poll(() => received.length).toBe(8);
  for (const one of received) {
    expect(one.body.equals(body)).toBe(true);
    expect(one.request.headers).toMatchObject(headers);
  }
});

test("Digits lost: a search tells two long numbers apart", async () => {
  const params = await newQueue(api);
  const messages = ["2", "3"].map((digit) => ({
    queue: params.name,
    body: `{"id":900719925474099${digit}}`,
  }));
  await api.call("publishBatch", { body: { messages } });
  await failWaiting(api, params);
  const { items } = await api.call("listFailures", { query: { queue: params.name, q: "9007199254740993" } });
  expect(only(items).preview).toBe('{"id":9007199254740993}');
});

test("a body that is a web page is a download that no browser runs", async () => {
  const params = await newQueue(api);
  await api.call("publishToQueue", { params, headers: { "content-type": "text/html" }, body: "<h1>Hi</h1>" });
  await failWaiting(api, params);
  const failure = only((await api.call("listFailures", { query: { queue: params.name } })).items);
  expect(
    Object.fromEntries((await api.send("getFailureBody", { params: { id: failure.id } })).headers),
  ).toMatchObject({
    "content-type": "application/octet-stream",
    "content-disposition": expect.stringMatching(/^attachment; filename=/),
    "content-security-policy": expect.stringContaining("sandbox"),
    "x-content-type-options": "nosniff",
    "cache-control": "no-store",
  });
});

test("G7: an export and a discard stop at the mark that was seen, and the audit trail says who", async () => {
  const params = await newQueue(api);
  await api.call("publishToQueue", { params, body: "seen" });
  const { id, through } = await failWaiting(api, params);
  await api.call("publishToQueue", { params, body: "later" });
  await failWaiting(api, params);
  expect(await (await api.send("exportCause", { params: { id }, query: { through } })).json()).toMatchObject({
    body: "seen",
  });
  const job = await api.call("discardCause", { params: { id }, body: { through } });
  await expect
    .poll(async () => (await api.call("listJobs")).items[0])
    .toMatchObject({ id: job.id, state: "done" });
  expect(only((await api.call("listFailures", { query: { cause: id } })).items).preview).toBe("later");
  expect((await api.call("listAudit")).items[0]).toMatchObject({
    actor: "admin token",
    action: "cause.discard",
    count: 1,
  });
  expect((await api.refusal("cancelJob", { params: { id: job.id } })).code).toBe("job-ended");
});

test("G5: an output can publish to another Respool", async () => {
  const target = await newQueue(api);
  const url = `${api.url}api/v1/workspaces/default/queues/${target.name}/messages`;
  const source = await newQueue(api, {
    output: { type: "http", url, headers: { Authorization: `Bearer ${api.token}` } },
  });
  const message = {
    bodyBase64: "CP/+AIA=",
    contentType: "a/b",
    headers: { "Größe 1": ["100%", " €\n"], "%41": "%41" },
  };
  await api.call("publishBatch", { body: { messages: [{ queue: source.name, ...message }] } });
  await expect.poll(async () => (await statsOf(api, target)).waiting).toBe(1);
  expect(only(await receiveAll(api, target))).toMatchObject(message);
});

import { gzipSync } from "node:zlib";
import { exportedFailure, LIMITS } from "@respool/contracts";
import { causeOf, failWaiting, newQueue, only, statsOf } from "@respool/testing/arrange";
import { serverForFile } from "@respool/testing/start-in-process";
import { expect, test } from "vitest";

const { api } = await serverForFile();

const DIGITS = '{"id":9007199254740993,"price":1.10}';
const BYTES = Buffer.from("08FFFE0080", "hex");

async function exported(query: object): Promise<string> {
  return (await api.send("exportFailures", { query })).text();
}

async function bodiesAfterImport(body: string): Promise<Buffer[]> {
  const params = await newQueue(api);
  const { failures } = await api.call("importFailures", { query: { toQueue: params.name }, body });
  await expect.poll(async () => (await statsOf(api, params)).failed).toBe(failures);
  const { items } = await api.call("listFailures", { query: { queue: params.name } });
  return Promise.all(
    items.map(async (params) =>
      Buffer.from(await (await api.send("getFailureBody", { params })).arrayBuffer()),
    ),
  );
}

const source = await newQueue(api);
for (const body of [DIGITS, BYTES]) await api.call("publishToQueue", { params: source, body });
const cause = await failWaiting(api, source, "=cmd()");
const file = await exported({ queue: source.name });

test.each([
  ["as it is", file],
  ["as Windows saves it", `\uFEFF${file.replaceAll("\n", "\r\n\r\n")}`],
  ["as one array", JSON.stringify(JSON.parse(`[${file.trim().replace("\n", ",")}]`), null, 2)],
])("G5: every byte and digit of an export comes back, %s", async (_, body) => {
  expect(await bodiesAfterImport(body)).toEqual([BYTES, Buffer.from(DIGITS)]);
});

test("G5: an export of Overflow is imported", async () => {
  const params = await newQueue(api, { maxMessages: 1, whenFull: "overflow" });
  for (const body of ["first", BYTES]) await api.call("publishToQueue", { params, body });
  const lines = await (await api.send("exportOverflow", { query: { queue: params.name } })).text();
  expect(await bodiesAfterImport(lines)).toEqual([BYTES]);
});

test("an export holds what the list shows, and is in the audit trail", async () => {
  const found = await exported({ cause: cause.id, q: "PRICE" });
  expect(exportedFailure.parse(JSON.parse(found)).body).toBe(DIGITS);
  const { items } = await api.call("listAudit", { query: { action: "failures.export", target: "PRICE" } });
  expect(only(items).target).toContain(cause.id);
  expect((await api.refusal("exportFailures", { query: { cause: "c0" } })).code).toBe("not-found");
});

test("an export can be narrowed to one of a cause's values", async () => {
  const { name: queue } = await newQueue(api);
  const publishedAt = "2026-01-01T00:00:00Z";
  const lines = ["lot_code", "batch"].map((body) => ({
    queue,
    publishedAt,
    body,
    reason: "refused",
    error: `column "${body}" is missing`,
  }));
  await api.call("importFailures", { body: JSON.stringify(lines) });
  await expect.poll(async () => (await statsOf(api, { name: queue })).failed).toBe(2);
  const { id } = await causeOf(api, { name: queue });
  expect(JSON.parse(await exported({ cause: id, value: "batch" })).body).toBe("batch");
});

test("CSV has a row for each failure, and no formula", async () => {
  const response = await api.send("exportFailuresAsCsv", { query: { cause: cause.id } });
  expect(response.headers.get("content-type")).toBe("text/csv; charset=utf-8");
  const csv = Buffer.from(await response.arrayBuffer()).toString();
  expect(csv.split("\r\n")).toEqual([
    expect.stringMatching(/^\uFEFFid,messageId,.*,body,bodyBase64$/),
    expect.stringMatching(/,"'=cmd\(\)",.*,"\{""id"":9007199254740993,""price"":1\.10\}",""$/),
    expect.stringMatching(/,"","CP\/\+AIA="$/),
    "",
  ]);
  expect((await api.refusal("importFailures", { body: csv })).detail).toContain("is a CSV export");
});

test.each([
  ["UTF-16", Buffer.from(`\uFEFF${file}`, "utf16le"), "The file is UTF-16."],
  ["gzip", gzipSync(file), "The file is compressed with gzip."],
  ["Latin-1", Buffer.from(`${file}{"body":"é"}`, "latin1"), "Line 3: it is not UTF-8."],
  ["a cut file", file.slice(0, -10), "Line 2: the file ends inside this message."],
  ["the general log", '{"time":"2026-01-01T00:00:00Z","event":"sent"}', "Line 1: it has no body"],
  ["a body that is no text", file.replace(/"body":.*/, '"body":{}}'), "Line 2: body must be of type string."],
  ["an empty file", "\n", "holds no messages"],
  ["a fault early in a large file", `${file}oops${" ".repeat(LIMITS.batchBytes / 4)}`, "Line 3: "],
])("%s is refused, and the cause named", async (_, body, saying) => {
  const { detail } = await api.refusal("importFailures", { query: { again: "true" }, body });
  expect(detail).toContain(saying);
  expect((await statsOf(api, source)).failed).toBe(2);
});

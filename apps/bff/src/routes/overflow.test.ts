import { exportedOverflow } from "@respool/contracts";
import { newQueue, only, receiveAll, withGrants } from "@respool/testing/arrange";
import { serverForFile } from "@respool/testing/start-in-process";
import { expect, test } from "vitest";

const { api, clock } = await serverForFile();

test("G5: a body in Overflow is downloaded and exported as it was, and never as a page", async () => {
  const { name: queue } = await newQueue(api, { maxMessages: 1, whenFull: "overflow" });
  const page = { queue, body: "<h1>hello</h1>", contentType: "text/html", headers: { note: "a\nb" } };
  await api.call("publishBatch", { body: { messages: [{ queue, body: "first" }, page] } });
  const params = { id: only((await api.call("listOverflow", { query: { queue } })).items).id };

  expect(await api.call("getOverflowMessage", { params })).toMatchObject({ headers: page.headers });
  const download = await api.send("getOverflowBody", { params });
  expect(Object.fromEntries(download.headers)).toMatchObject({
    "content-type": "application/octet-stream",
    "content-disposition": expect.stringContaining("attachment"),
    "content-security-policy": expect.stringContaining("sandbox"),
  });
  expect(await download.text()).toBe(page.body);
  const lines = await (await api.send("exportOverflow", { query: { queue } })).text();
  expect(exportedOverflow.parse(JSON.parse(lines))).toMatchObject(page);

  const { through } = await api.call("summariseOverflow", { query: { queue } });
  expect(await api.refusal("exportOverflow", { query: { through } })).toMatchObject({ code: "invalid" });
  expect(await api.call("discardAllOverflow", { body: { queue, through } })).toMatchObject({ total: 1 });
});

test("raising the limit to bring failures back needs both grants", async () => {
  const params = await newQueue(api, { failureRetention: { maxMessages: 1 } });
  const queue = params.name;
  await api.call("publishBatch", { body: { messages: ["1", "2"].map((body) => ({ queue, body })) } });
  const fail = (await receiveAll(api, params)).map(({ receipt }) => ({
    receipt,
    error: "no",
    errorClass: "permanent" as const,
  }));
  await api.call("settle", { params, body: { fail } });
  const cause = async () => only((await api.call("listCauses", { query: { queue } })).items);
  await expect
    .poll(() => {
      clock.advance(1_000);
      return cause();
    })
    .toMatchObject({ overflow: 1, limitToBringBack: 2 });
  const request = { params: { id: (await cause()).id }, body: { raiseLimitTo: 2 } };

  for (const grant of ["durability:write", "config:write"] as const) {
    const caller = await withGrants(api, { default: ["read", grant] });
    expect(await caller.refusal("bringBackCause", request)).toMatchObject({ status: 403 });
  }
  await api.call("bringBackCause", request);
  await expect.poll(cause).toMatchObject({ count: 2, overflow: 0 });
});

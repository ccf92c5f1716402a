import { checkStore } from "@respool/store";
import { factsOf } from "@respool/testing/fixture/fixture-files";
import { serveFixture, unpackFixture } from "@respool/testing/fixture/open-fixture";
import { DELIVERED } from "@respool/testing/scripted-destination";
import { STORES } from "@respool/testing/stores";
import { expect, test } from "vitest";
import { DAY_MS } from "../units.ts";

/** Gives a message a second copy in Overflow, which format 1 counted again. */
const SECOND_COPY = `
  insert into "overflow" select 0, "queueId", "messageId", "size", "publishedAt", "enteredAt", "lifetimeMs", "deadlineAt",
    "keyHash", "mark", "lease", "generation", "subscriber", "workspaceId", "why", "at", null, null, null, null, "history"
    from "overflow" where "why" = 'queue-full';
  update "messages" set "refs" = "refs" + 1 where "id" = (select "messageId" from "overflow" where "id" = 0);
  update "overflowGroups" set "count" = 2 * "count", "bytes" = 2 * "bytes" where "why" = 'queue-full';
  update "queues" set "overflow" = 2 * "overflow", "overflowBytes" = 2 * "overflowBytes" where "name" = 'full';
  update "workspaces" set "overflow" = "overflow" + 1,
    "overflowBytes" = "overflowBytes" + (select "size" from "overflow" where "id" = 0) where "name" = 'default'`;

async function upgraded(store, change) {
  const place = await unpackFixture("format-1", store, change);
  const scripted = await serveFixture(place, factsOf("format-1").now);
  expect((await checkStore(place)).problems).toEqual([]);
  return scripted;
}

test.each(STORES)(
  "on %s, the upgrade recounts Overflow, whose failures get their queue's days and a warning",
  { timeout: 90_000 },
  async (store) => {
    const scripted = await upgraded(store, SECOND_COPY);
    const params = { name: "retention" };
    await scripted.api.call("patchQueue", { params, body: { failureRetention: { days: 40 } } });
    scripted.webhooks.answer = DELIVERED;

    await scripted.pass(34 * DAY_MS);
    expect((await scripted.api.call("getQueue", { params })).stats).toMatchObject({
      failed: 1,
      failedInOverflow: 1,
    });
    expect(scripted.webhooks.received.map(({ type }) => type)).toContain("failures.deleting");
    await scripted.pass(6 * DAY_MS);
    expect((await scripted.api.call("getQueue", { params })).stats).toMatchObject({ failed: 0, overflow: 0 });
  },
);

test.each(STORES)(
  "on %s, the upgrade deletes no failure in Overflow sooner than format 1 would have",
  { timeout: 90_000 },
  async (store) => {
    const scripted = await upgraded(store, `update "overflow" set "failedAt" = "failedAt" - ${40 * DAY_MS}`);
    const inOverflow = async () =>
      (await scripted.api.call("getQueue", { params: { name: "retention" } })).stats.failedInOverflow;

    await scripted.pass(29 * DAY_MS);
    expect(await inOverflow()).toBe(1);
    await scripted.pass(2 * DAY_MS);
    expect(await inOverflow()).toBe(0);
  },
);

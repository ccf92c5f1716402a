import { checkStore, openPostgresStore, openSqliteStore } from "@respool/store";
import { unpackFixture } from "@respool/testing/fixture/open-fixture";
import { STORES, testOn } from "@respool/testing/stores";
import { expect, test } from "vitest";

/** What a trim during a log replay left in format 1: a message that nothing needs, and one with a reference too many. */
const LEAK = `
  insert into "messages" select 0, 1, 0, "size", "publishedAt", 0, "checksum", null, null, "topic", null, null, null, "bodyStart", null
    from "messages" where "bodyRest" is null order by "id" limit 1;
  update "messages" set "refs" = "refs" + 1 where "id" = (select min("messageId") from "failures");
  update "workspaces" set "trimmed" = 2, "bytes" = "bytes" + (select "size" from "messages" where "id" = 0) where "name" = 'default'`;

async function upgrade(store, change) {
  const place = await unpackFixture("format-1", store, change);
  await ("url" in place ? await openPostgresStore(place.url) : openSqliteStore(place)).close();
  return checkStore(place);
}

test.each(STORES)(
  "on %s, the upgrade frees the messages that format 1 leaked, and no other",
  async (store) => {
    const { bodies } = await upgrade(store, "");

    expect(await upgrade(store, LEAK)).toMatchObject({ bodies, problems: [] });
  },
);

testOn("PostgreSQL")("a database is not upgraded under a node that still runs", async () => {
  const heard = (agoMs) =>
    `update "nodes" set "gone" = 0, "name" = 'old', "seenAt" = extract(epoch from clock_timestamp()) * 1000 - ${agoMs}`;

  await expect(upgrade("PostgreSQL", heard(0))).rejects.toThrow(
    /older nodes are running on it: old\. Stop them first/,
  );
  expect((await upgrade("PostgreSQL", heard(60_000))).problems).toEqual([]);
});

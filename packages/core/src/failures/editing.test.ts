import { MB } from "@respool/contracts";
import { contract, refusedAs } from "@respool/testing/contract";
import { inconsistencies } from "@respool/testing/inconsistencies";
import { ACTOR, ALL, type Rig } from "@respool/testing/rig";
import { expect } from "vitest";

const DIGITS = '{"id":9007199254740993,"price":1.10,"note":"a"}';

async function opened(rig: Rig) {
  const { id, revision } = await rig.workspace.failures.get((await rig.failures())[0].id);
  const edit = (body: string, more = {}) =>
    rig.workspace.failures.edit(id, { body, revision, deliverStale: false, ...more }, ACTOR);
  return { id, edit };
}

contract("every digit survives viewing, searching, exporting, editing and replaying", async (rig) => {
  await rig.queue("q");
  await rig.fail("q", [DIGITS], "bad note", { headers: [["line", "3"]] });
  const { failures } = rig.workspace;
  const { id, edit } = await opened(rig);
  expect((await failures.list({ ...ALL, q: "9007199254740993" })).items).toMatchObject([
    { id, preview: DIGITS },
  ]);
  const exported = [];
  for await (const { body } of await rig.workspace.exports.cause((await rig.cause()).id, {}, ACTOR))
    exported.push(body);
  expect(exported).toEqual([DIGITS]);

  const { messageId } = await edit((await failures.body(id)).toString().replace('"a"', '"b"'));
  expect(await rig.receive("q")).toMatchObject([
    {
      id: messageId,
      body: '{"id":9007199254740993,"price":1.10,"note":"b"}',
      headers: { line: "3" },
      replayed: true,
    },
  ]);
  expect((await rig.audit())[0]).toBe("failures.edit 1");
});

contract(
  "the original stays for other queues, the log and the timeline, and goes with its last use",
  async (rig) => {
    await rig.log();
    for (const name of ["q", "other"]) await rig.queue(name, { subscriptions: ["t"] });
    await rig.publish("t", "first");
    await rig.fail("q", []);
    const { failures } = rig.workspace;
    for (const body of ["second, longer", "3rd"]) {
      const { id, edit } = await opened(rig);
      await edit(body);
      await rig.fail("q", []);
      expect(await failures.get(id)).toMatchObject({ preview: body, originalSize: 5 });
      expect((await failures.original(id)).toString()).toBe("first");
      expect(await inconsistencies(rig.database)).toEqual([]);
    }
    const { id } = await opened(rig);
    expect((await failures.get(id)).timeline.filter(({ type }) => type === "edited")).toMatchObject([
      { actor: ACTOR },
      { actor: ACTOR },
    ]);
    expect(await rig.drain("other")).toEqual(["first"]);
    await failures.discard([id], ACTOR);
    expect(await rig.logged()).toEqual(["first"]);
  },
);

contract("of two operators' edits one is delivered, also when the first has failed again", async (rig) => {
  for (const name of ["q", "other"]) await rig.queue(name);
  await rig.fail("q", ["x"]);
  const { edit } = await opened(rig);
  expect(await Promise.allSettled([edit("one"), edit("two")])).toMatchObject([
    { status: "fulfilled" },
    { reason: refusedAs("not-found", /replayed or discarded/) },
  ]);
  await rig.fail("q", []);
  await expect(edit("two")).rejects.toMatchObject(refusedAs("changed-meanwhile"));
  await (await opened(rig)).edit("three", { toQueue: "other" });
  expect([await rig.drain("q"), await rig.drain("other")]).toEqual([[], ["three"]]);
  expect(await rig.database.read((tx) => tx.db.selectFrom("messages").select("id").execute())).toEqual([]);
});

contract(
  "G8: an edit needs the acknowledgement, no pause and room, and changes nothing without",
  async (rig) => {
    await rig.queue("q");
    await rig.fail("q", ["open"], "no", { ttlMs: 1_000 });
    await rig.advance(1_001);
    const { edit } = await opened(rig);
    const deliverStale = { deliverStale: true };
    await expect(edit("shut")).rejects.toMatchObject(refusedAs("needs-acknowledgement"));
    await rig.configure({ paused: true, maxSpoolMb: 100 / MB });
    await expect(edit("shut", deliverStale)).rejects.toMatchObject(refusedAs("paused"));
    await rig.configure({ paused: false });
    await expect(edit("x".repeat(97), deliverStale)).rejects.toMatchObject(refusedAs("spool-full"));
    expect(await rig.failures()).toMatchObject([{ preview: "open" }]);
    await edit("shut", deliverStale);
    expect(await rig.drain("q")).toEqual(["shut"]);
  },
);

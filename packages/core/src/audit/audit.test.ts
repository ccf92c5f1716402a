import { auditQuery } from "@respool/contracts";
import { contract, refusedAs } from "@respool/testing/contract";
import type { Rig } from "@respool/testing/rig";
import { expect } from "vitest";

function list(rig: Rig, query: object) {
  return rig.workspace.audit.list(auditQuery.parse(query));
}

async function targets(rig: Rig, query: object) {
  return (await list(rig, query)).items.map(({ target }) => target);
}

contract("the audit trail is filtered by actor, action, kind, target and time", async (rig) => {
  const times: string[] = [];
  for (const name of ["Äpfel", "100%", "a_b"]) {
    await rig.advance(1_000);
    times.push(new Date(rig.clock.now()).toISOString());
    await rig.queue(name);
  }
  await rig.workspace.queues.patch("100%", { maxMessages: 5 }, "Grace");

  expect(await targets(rig, { actor: "RAC" })).toEqual(["100%"]);
  expect(await targets(rig, { action: "queue" })).toEqual(["100%", "a_b", "100%", "Äpfel"]);
  expect(await targets(rig, { action: "queue.create", target: "%" })).toEqual(["100%"]);
  expect(await targets(rig, { target: "äP" })).toEqual(["Äpfel"]);
  expect(await targets(rig, { from: times[1], before: times[2] })).toEqual(["100%"]);

  const first = await list(rig, { action: "queue", limit: 1 });
  expect(await targets(rig, { action: "queue", cursor: first.nextCursor })).toEqual(["a_b", "100%", "Äpfel"]);
  expect(await targets(rig, { action: "queue", cursor: first.nextCursor, before: times[1] })).toEqual([
    "Äpfel",
  ]);
  await expect(list(rig, { cursor: "?" })).rejects.toMatchObject(refusedAs("invalid", /cursor/));
});

contract("a search of a long audit trail ends its page early, and goes on from there", async (rig) => {
  await rig.queue("needle");
  await rig.advance(1);
  await rig.database.write(async (tx) => {
    const { id: workspaceId } = await tx.db.selectFrom("workspaces").select("id").executeTakeFirstOrThrow();
    const entry = {
      workspaceId,
      at: rig.clock.now(),
      actor: "ada",
      action: "queue.hold",
      target: "hay",
      count: null,
      bucket: null,
    } as const;
    await tx.sql.insertMany(
      "audit",
      Array.from({ length: 10_000 }, (_, index) => ({ ...entry, id: 1e9 + index })),
    );
  });

  const first = await list(rig, { target: "needle" });
  expect(first).toEqual({ items: [], nextCursor: expect.any(String) });
  expect(await list(rig, { target: "needle", cursor: first.nextCursor })).toMatchObject({
    items: [{ target: "needle" }],
    nextCursor: null,
  });
  expect(await targets(rig, { target: "needle", before: new Date(rig.clock.now()).toISOString() })).toEqual([
    "needle",
  ]);
});

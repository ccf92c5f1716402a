import { hash } from "node:crypto";
import { contract } from "@respool/testing/contract";
import type { Rig } from "@respool/testing/rig";
import { runStatement } from "@respool/testing/run-statement";
import { expect } from "vitest";

const LOCK = "StoreError: (12, 'Lock could not be taken in time')";
const LINK = "StoreError: (40, 'Link to the server was lost')";

/** A cause as the first stored format has it. */
async function storedCause(rig: Rig, template: string, errors: string[]) {
  await rig.queue("q");
  await rig.fail("q", errors, "to be rewritten");
  const fingerprint = `refused 1 ${hash("sha256", template, "base64url")}`;
  await runStatement(rig, `UPDATE "causes" SET "template" = '${template}', "fingerprint" = '${fingerprint}'`);
  await rig.restart(1);
  return rig.cause();
}

contract("an error whose template is unchanged joins its stored cause", async (rig) => {
  const stored = await storedCause(rig, "order ‹id› is closed", ["1"]);
  await rig.fail("q", ["2"], "order 7 is closed");
  expect(await rig.causes()).toMatchObject([{ id: stored.id, count: 2 }]);
});

contract("a stored cause that mixes two reasons keeps its failures, and gains none", async (rig) => {
  const stored = await storedCause(rig, "StoreError: (‹value›)", [LOCK, LINK]);
  await rig.fail("q", ["3"], LOCK);
  await rig.fail("q", ["4"], LINK);
  const counts = async () => Object.fromEntries((await rig.causes()).map((one) => [one.template, one.count]));
  expect(await counts()).toEqual({ [stored.template]: 2, [LOCK]: 1, [LINK]: 1 });

  await rig.test(await rig.cause(stored));
  await rig.nack("q", await rig.receive("q"), LOCK, "permanent");
  expect((await rig.cause(stored)).test).toMatchObject({ state: "failed-again", error: LOCK });
  expect(await counts()).toEqual({ [stored.template]: 1, [LOCK]: 2, [LINK]: 1 });
});

contract("tracebacks that differ only in their last line are two causes, however long", async (rig) => {
  await rig.queue("q");
  const frames = '  File "/srv/shop/orders.py", line 7, in step\n    return step(order)\n'.repeat(2_000);
  const ends = ["KeyError: 5", "PermissionError: token expired"];
  for (const end of ends) await rig.fail("q", ["1"], `Traceback (most recent call last):\n${frames}${end}`);
  expect((await rig.causes()).map(({ template }) => template).sort()).toEqual(["KeyError: ‹value›", ends[1]]);
});

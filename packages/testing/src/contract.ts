import { expect, test } from "vitest";
import { inconsistencies } from "./inconsistencies.ts";
import { Rig } from "./rig.ts";
import { TEST_ENGINES, type TestDatabase } from "./test-engines.ts";

/** Whatever `use` does, the counters must equal the rows afterwards, and no background step may have failed. */
export async function withRig(storage: TestDatabase, use: (rig: Rig) => Promise<void>): Promise<void> {
  const rig = new Rig(storage);
  await rig.start();
  try {
    await use(rig);
    expect(await inconsistencies(rig.database)).toEqual([]);
    expect(rig.faults).toEqual([]);
  } finally {
    await rig.stop();
    await storage.remove();
  }
}

/** A test that every store must pass. */
export function contract(title: string, use: (rig: Rig) => Promise<void>): void {
  for (const [name, create] of Object.entries(TEST_ENGINES))
    test(`${name}: ${title}`, async () => withRig(await create(), use));
}

export function refusedAs(code: string, saying: RegExp = /./): object {
  return { name: "Refusal", code, message: expect.stringMatching(saying) };
}

import { expect } from "vitest";
import type { Rig } from "./rig.ts";

/** On PostgreSQL it waits for autovacuum, which a transaction of any other test can hold back for a while. */
export async function expectDiskToShrinkTo(rig: Rig, bytes: number): Promise<void> {
  const afterFiveSeconds = async (): Promise<number> => {
    await rig.advance(5_000, { stepMs: 1_000 });
    return rig.storage.bytesOnDisk();
  };
  const isShared = rig.database.engine.peers !== null;
  if (isShared) await expect.poll(afterFiveSeconds, { timeout: 25_000 }).toBeLessThan(bytes);
  else expect(await afterFiveSeconds()).toBeLessThan(bytes);
}

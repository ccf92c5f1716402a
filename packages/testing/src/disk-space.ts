import { expect } from "vitest";
import type { Rig } from "./rig.ts";

/** On PostgreSQL a transaction of any other test can hold dead rows for a while, so time goes on until it has ended. */
export async function expectDiskToShrinkTo(rig: Rig, bytes: number): Promise<void> {
  const afterFiveSeconds = async (): Promise<number> => {
    await rig.advance(5_000, { stepMs: 1_000 });
    return rig.storage.bytesOnDisk();
  };
  const isShared = rig.database.engine.peers !== null;
  if (isShared) await expect.poll(afterFiveSeconds, { timeout: 25_000 }).toBeLessThan(bytes);
  else expect(await afterFiveSeconds()).toBeLessThan(bytes);
}

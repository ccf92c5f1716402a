import { MB, Refusal } from "@respool/contracts";
import type { Engine } from "@respool/store";
import { validateDiskUse } from "../import/uploads.ts";
import { notFound } from "../refusal.ts";
import { spoolRoomBytes } from "../spool/admission.ts";
import type { Tx } from "../tx.ts";
import type { RoomWanted } from "./drain-window.ts";
import { readSources } from "./source-rows.ts";

export function spoolFull(): Refusal {
  return new Refusal(
    "spool-full",
    "The spool is full. Discard failures or sent copies, or raise the workspace's quota.",
  );
}

export async function roomForLetters(
  tx: Tx,
  engine: Engine,
  sourceId: number,
  wanted: RoomWanted,
): Promise<number | Refusal> {
  const [source] = await readSources(tx, { id: sourceId });
  if (!source) return notFound("source", String(sourceId));
  const workspace = await tx.workspaces.get(source.workspaceId);
  // One letter that was larger than the whole quota must not stop the drain for good.
  const leastBytes = Math.min(wanted.leastBytes, ((workspace.settings.maxSpoolMb ?? Infinity) * MB) / 2);
  const spoolBytes = spoolRoomBytes(workspace);
  if (spoolBytes < leastBytes) return spoolFull();
  for (let bytes = Math.min(spoolBytes, wanted.mostBytes); bytes > leastBytes; bytes /= 4)
    if (engine.hasRoomFor(bytes)) return bytes;
  return validateDiskUse(engine, leastBytes) ?? leastBytes;
}

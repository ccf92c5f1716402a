import { MB, Refusal } from "@respool/contracts";
import type { Engine } from "@respool/store";
import { validateDiskUse } from "../import/uploads.ts";
import { command, query } from "../operation.ts";
import { notFound } from "../refusal.ts";
import { spoolRoomBytes } from "../spool/admission.ts";
import type { CoreDatabase, Tx } from "../tx.ts";
import { type DeadLetterData, WIDEST_WINDOW } from "./source-connector.ts";
import { readSources, type SourceStatus } from "./source-record.ts";
import { spoolFull, takeLetters } from "./take-letters.ts";

/** Until a letter has been seen, the drain starts on little room and is wary with it. */
const UNKNOWN_SIZE = { leastBytes: 16_384, likelyBytes: MB };
/** Those of a wider window may still be on their way when it narrows. */
const MARGIN = 4;

/** In powers of two, as each change costs round trips to the broker. */
function windowFor(roomBytes: number, letterBytes: number | null): number {
  const fitting = roomBytes / ((letterBytes ?? UNKNOWN_SIZE.likelyBytes) * MARGIN);
  return fitting >= WIDEST_WINDOW ? WIDEST_WINDOW : 2 ** Math.floor(Math.log2(Math.max(fitting, 1)));
}

/** How many letters of this size the spool and the disk both have room for. Refuses if not even one. */
async function windowWithRoom(
  tx: Tx,
  engine: Engine,
  sourceId: number,
  letterBytes: number | null,
): Promise<number | Refusal> {
  const [source] = await readSources(tx, { id: sourceId });
  if (!source) return notFound("source", String(sourceId));
  const workspace = await tx.workspaces.get(source.workspaceId);
  // One letter that was larger than the whole quota must not stop the drain for good.
  const leastBytes = Math.min(
    letterBytes ?? UNKNOWN_SIZE.leastBytes,
    ((workspace.settings.maxSpoolMb ?? Infinity) * MB) / 2,
  );
  const mostBytes = (letterBytes ?? UNKNOWN_SIZE.likelyBytes) * MARGIN * WIDEST_WINDOW;
  const spoolBytes = spoolRoomBytes(workspace);
  if (spoolBytes < leastBytes) return spoolFull();
  for (let bytes = Math.min(spoolBytes, mostBytes); bytes > leastBytes; bytes /= 4)
    if (engine.hasRoomFor(bytes)) return windowFor(bytes, letterBytes);
  return validateDiskUse(engine, leastBytes) ?? windowFor(leastBytes, letterBytes);
}

async function setStatus(tx: Tx, id: number, status: SourceStatus, now: number): Promise<void> {
  const [source] = await readSources(tx, { id });
  if (!source?.settings.draining) return;
  // A node that is starting knows nothing yet that the others do not.
  if (status.state === "connecting" && source.status.state === "down") return;
  const since = source.status.state === status.state ? source.status.since : now;
  await tx.update("sources", id, { status: JSON.stringify({ ...status, since }) });
  tx.changed(source.workspaceId, "sources");
}

/** A drain expects to meet a lack of room, so that is a result: `noRoom` says why. */
export const drains = {
  /** Those of every workspace, by name. */
  sources: query((tx) => readSources(tx, {})),
  setStatus: command(setStatus),

  async window(
    database: CoreDatabase,
    sourceId: number,
    letterBytes: number | null,
  ): Promise<{ window: number; noRoom: string | null }> {
    // A write, as the engine measures the disk once in each.
    const window = await database.write((tx) => windowWithRoom(tx, database.engine, sourceId, letterBytes));
    return window instanceof Refusal ? { window: 0, noRoom: window.message } : { window, noRoom: null };
  },

  async take(
    database: CoreDatabase,
    sourceId: number,
    letters: readonly DeadLetterData[],
    now: number,
    how: { pastLimits: boolean },
  ): Promise<{ count: number; largestBytes: number; noRoom: string | null }> {
    const taken = await database.write((tx) => takeLetters(tx, database.engine, sourceId, letters, now, how));
    return taken instanceof Refusal
      ? { count: 0, largestBytes: 0, noRoom: taken.message }
      : { ...taken, noRoom: null };
  },
};

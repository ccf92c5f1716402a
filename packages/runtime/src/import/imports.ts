import { type ImportQuery, type ImportReport, Refusal } from "@respool/contracts";
import { type At, type Core, importedBytes, isoTime, noSuchQueue } from "@respool/core";
import { FileReader } from "./file-reader.ts";

/** Where a file is imported. */
interface ImportHost {
  core: Core;
  at(): At;
  workspaceName: string;
  maxBodyBytes: number;
}

/** Without an `id` it is a dry run. */
async function upload(
  host: ImportHost,
  id: number | null,
  file: AsyncIterable<Buffer>,
  query: ImportQuery,
  actor: string,
): Promise<ImportReport> {
  const { core, at } = host;
  const { uploads } = core;
  const again = query.again === "true";
  const routes = await core.workspace.routes(at());
  if (query.toQueue !== undefined && !routes.queues.some(({ name }) => name === query.toQueue)) {
    throw noSuchQueue(query.toQueue);
  }

  const reader = new FileReader(host, routes, query);
  const countByQueueId = new Map<number, number>();
  let [failures, bytes] = [0, 0];
  for await (const batch of reader.batches(file)) {
    const rows = again ? batch : await uploads.withoutStillFailed(batch);
    reader.skipped.stillFailed += batch.length - rows.length;
    failures += rows.length;
    for (const { queueId, message } of rows) {
      countByQueueId.set(queueId, (countByQueueId.get(queueId) ?? 0) + 1);
      bytes += importedBytes(message);
    }
    if (id !== null) await uploads.stage(at(), id, rows);
  }

  const totals = { digest: reader.digest.digest("base64url"), bytes, countByQueueId };
  const importedBefore = failures === 0 ? null : await uploads.check(at(), totals);
  const job = id === null || failures === 0 ? null : await uploads.commit(at(), { id, totals, again }, actor);
  const queues = routes.queues
    .map(({ id, name }) => ({ queue: name, count: countByQueueId.get(id) ?? 0 }))
    .filter(({ count }) => count > 0)
    .sort((one, other) => other.count - one.count);
  return { failures, bytes, queues, skipped: reader.skipped, importedBefore: isoTime(importedBefore), job };
}

/** Makes failures of all of the file's messages, as a job, or throws and makes none. */
export async function importFile(
  host: ImportHost,
  file: AsyncIterable<Buffer>,
  query: ImportQuery,
  actor: string,
): Promise<ImportReport> {
  const { uploads } = host.core;
  const id = query.dryRun === "true" ? null : await uploads.begin(host.at());
  let report: ImportReport | undefined;
  try {
    report = await upload(host, id, file, query, actor);
    return report;
  } catch (error) {
    if (!(error instanceof Refusal) || error.code === "unavailable") throw error;
    throw new Refusal(error.code, `${error.message} Nothing was imported.`, error.fields);
  } finally {
    if (id !== null && !report?.job) await uploads.abandon(id);
  }
}

import type { ImportQuery, ImportReport } from "@respool/contracts";
import { Refusal } from "@respool/contracts";
import { accepted, importedBytes, isoTime, noSuchQueue } from "@respool/core";
import type { WorkspaceContext } from "../workspaces/workspace.ts";
import { FileReader } from "./file-reader.ts";

export class Imports {
  readonly #context: WorkspaceContext;

  constructor(context: WorkspaceContext) {
    this.#context = context;
  }

  /** Makes failures of all of the file's messages, as a job, or throws and makes none. */
  async run(file: AsyncIterable<Buffer>, query: ImportQuery, actor: string): Promise<ImportReport> {
    const { store, clock, workspaceId } = this.#context;
    const id = query.dryRun === "true" ? null : await store.imports.begin(workspaceId, clock.now());
    let report: ImportReport | undefined;
    try {
      report = await this.#takeIn(id, file, query, actor);
      return report;
    } catch (error) {
      if (!(error instanceof Refusal) || error.code === "unavailable") throw error;
      throw new Refusal(error.code, `${error.message} Nothing was imported.`, error.fields);
    } finally {
      if (id !== null && !report?.job) await store.imports.abandon(id);
    }
  }

  /** Without an `id` it is a dry run. */
  async #takeIn(
    id: number | null,
    file: AsyncIterable<Buffer>,
    query: ImportQuery,
    actor: string,
  ): Promise<ImportReport> {
    const { store, clock, workspaceId } = this.#context;
    const { imports } = store;
    const again = query.again === "true";
    const routes = await this.#context.core.workspace.routes({ workspaceId, now: this.#context.clock.now() });
    if (query.toQueue !== undefined && !routes.queues.some(({ name }) => name === query.toQueue)) {
      throw noSuchQueue(query.toQueue);
    }

    const reader = new FileReader(this.#context, routes, query);
    const countByQueueId = new Map<number, number>();
    let [failures, bytes] = [0, 0];
    for await (const batch of reader.batches(file)) {
      const rows = again ? batch : await imports.withoutStillFailed(batch);
      reader.skipped.stillFailed += batch.length - rows.length;
      failures += rows.length;
      for (const { queueId, message } of rows) {
        countByQueueId.set(queueId, (countByQueueId.get(queueId) ?? 0) + 1);
        bytes += importedBytes(message);
      }
      if (id !== null) accepted(await imports.stage(id, rows, clock.now()));
    }

    const totals = { workspaceId, digest: reader.digest.digest("base64url"), bytes, countByQueueId };
    const importedBefore = failures === 0 ? null : accepted(await imports.check(totals));
    const job =
      id === null || failures === 0
        ? null
        : accepted(await imports.commit(id, totals, again, { actor, now: clock.now() }));
    const queues = routes.queues
      .map(({ id, name }) => ({ queue: name, count: countByQueueId.get(id) ?? 0 }))
      .filter(({ count }) => count > 0)
      .sort((one, other) => other.count - one.count);
    return { failures, bytes, queues, skipped: reader.skipped, importedBefore: isoTime(importedBefore), job };
  }
}

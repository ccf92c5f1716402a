import { createHash, type Hash } from "node:crypto";
import { type ImportLine, type ImportQuery, type ImportReport, MB, Refusal } from "@respool/contracts";
import { invalid, type Routes, type Staged, SubscriptionTree, storedMessageId } from "@respool/core";
import { STEP_ROWS } from "@respool/store";
import { readLine } from "./read-line.ts";
import { badLine, type FileRecord, RecordSplitter } from "./record-splitter.ts";

const BATCH_BYTES = 4 * MB;
const MOST_MISSING_NAMED = 10;
/** JSON spells a control character in six. */
const WORST_ESCAPING = 6;

/** Turns a file into failures to be, a batch at a time, and keeps count of what it passes over. */
export class FileReader {
  readonly skipped: ImportReport["skipped"] = { stillFailed: 0, otherWorkspace: 0, unrouted: 0, damaged: 0 };
  readonly digest: Hash = createHash("sha256");
  readonly #maxBodyBytes: number;
  readonly #toQueue: string | undefined;
  readonly #fromWorkspace: string;
  readonly #idByName = new Map<string, number>();
  readonly #subscribers = new SubscriptionTree<number>();
  /** The first line that names each. */
  readonly #missing = new Map<string, number>();

  constructor(
    { workspaceName, maxBodyBytes }: { workspaceName: string; maxBodyBytes: number },
    { queues }: Routes,
    query: ImportQuery,
  ) {
    this.#maxBodyBytes = maxBodyBytes;
    this.#toQueue = query.toQueue;
    this.#fromWorkspace = query.fromWorkspace ?? workspaceName;
    for (const { id, name, subscriptions, syntax } of queues) {
      this.#idByName.set(name, id);
      this.#subscribers.add(id, subscriptions, syntax);
    }
  }

  async *batches(file: AsyncIterable<Buffer>): AsyncGenerator<Staged[]> {
    const splitter = new RecordSplitter(Math.ceil(this.#maxBodyBytes / MB + 1) * WORST_ESCAPING * MB);
    let batch: Staged[] = [];
    let bytes = 0;
    let isEmpty = true;
    for await (const chunk of file) {
      for (const record of splitter.take(chunk)) {
        isEmpty = false;
        for (const row of this.#rowsOf(record)) {
          batch.push(row);
          bytes += record.bytes.length;
          if (batch.length < STEP_ROWS && bytes < BATCH_BYTES) continue;
          if (this.#missing.size === 0) yield batch;
          [batch, bytes] = [[], 0];
        }
      }
    }
    splitter.end();
    if (isEmpty) throw invalid("file", "holds no messages");
    if (this.#missing.size > 0) throw this.#missingQueues();
    if (batch.length > 0) yield batch;
  }

  #rowsOf(record: FileRecord): Staged[] {
    try {
      const { line, message } = readLine(record.bytes, this.#maxBodyBytes);
      const formerId = storedMessageId(line.messageId ?? "");
      const queueIds = this.#queueIdsOf(line, record.line);
      const { body, to, headers } = message.publication;
      if (queueIds.length > 0) {
        const identity = [queueIds, formerId, message.publishedAt, to, headers, body.length];
        this.digest.update(JSON.stringify(identity)).update(body);
      }
      return queueIds.map((queueId) => ({ queueId, formerId, message }));
    } catch (error) {
      throw error instanceof Refusal ? badLine(record.line, error.message) : error;
    }
  }

  #queueIdsOf({ workspace, damaged, queue, topic }: ImportLine, lineNumber: number): number[] {
    if (workspace !== undefined && workspace !== this.#fromWorkspace) return this.#skip("otherWorkspace");
    // A new checksum would pass the body off as sound.
    if (damaged) return this.#skip("damaged");
    const name = this.#toQueue ?? queue;
    if (name === null) throw invalid("it", "had no queue. Choose one to import into, with toQueue");
    if (name === undefined) {
      const ids = [...this.#subscribers.match(topic ?? "").keys()].sort((one, other) => one - other);
      return ids.length > 0 ? ids : this.#skip("unrouted");
    }
    const id = this.#idByName.get(name);
    if (id !== undefined) return [id];
    if (!this.#missing.has(name) && this.#missing.size < MOST_MISSING_NAMED)
      this.#missing.set(name, lineNumber);
    return [];
  }

  #skip(why: keyof ImportReport["skipped"]): [] {
    this.skipped[why] += 1;
    return [];
  }

  #missingQueues(): Refusal {
    const names = [...this.#missing].map(([name, line]) => `${JSON.stringify(name)} (line ${line})`);
    return new Refusal(
      "queue-gone",
      `There is no queue ${names.join(", ")}. Create what is missing, or choose a queue to import into, with toQueue.`,
    );
  }
}

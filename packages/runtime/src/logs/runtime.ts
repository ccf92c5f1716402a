import type {
  DeliveryTask,
  DeliveryTaskPage,
  EventPage,
  EventQuery,
  PageQuery,
  SyncTask,
  SyncTaskPage,
} from "@respool/contracts";
import {
  deliveryHeld,
  isoTime,
  nameCursor,
  outputName,
  type QueueRecord,
  readNameCursor,
  shortError,
  toPage,
} from "@respool/core";
import type { Meter } from "../background/meter.ts";
import type { WorkspaceContext } from "../workspaces/workspace.ts";

function report({
  lastRunAt,
  lastRunMs,
  lastError,
}: Meter): Pick<SyncTask, "lastRunAt" | "lastRunMs" | "lastError"> {
  return {
    lastRunAt: isoTime(lastRunAt),
    lastRunMs,
    lastError: lastError && { at: isoTime(lastError.at), text: shortError(lastError.text) },
  };
}

function deliveryState(queue: QueueRecord, { state }: Meter): DeliveryTask["state"] {
  if (state === "failing") return state;
  if (deliveryHeld(queue)) return "held";
  if (queue.health.down) return "down";
  return queue.counts.inFlight > 0 ? "running" : state;
}

function namedAfter<Named extends { name: string }>(
  all: readonly Named[],
  cursor: string | undefined,
): Named[] {
  const after = readNameCursor(cursor);
  return all.filter(({ name }) => name > after).sort((a, b) => (a.name < b.name ? -1 : 1));
}

/** What this process is doing, as one workspace may see it. */
export class Runtime {
  readonly #context: WorkspaceContext;

  constructor(context: WorkspaceContext) {
    this.#context = context;
  }

  events(query: EventQuery): EventPage {
    const {
      recorder,
      workspaceName,
      nodes: { process },
    } = this.#context;
    return {
      ...recorder.eventLogOf(workspaceName).list(query),
      process,
      enabled: recorder.settings.eventLog,
    };
  }

  async deliveryTasks({ cursor, limit }: PageQuery): Promise<DeliveryTaskPage> {
    const {
      store,
      meters,
      workspaceId,
      nodes: { process },
    } = this.#context;
    const queues = (await store.queues.all(workspaceId)).filter(({ id }) => meters.hasDelivery(id));
    const page = toPage(namedAfter(queues, cursor), limit, nameCursor, (queue) => {
      const meter = meters.delivery(queue.id);
      const output = queue.config.output && outputName(queue.config.output);
      return {
        queue: queue.name,
        output,
        state: deliveryState(queue, meter),
        done: meter.done,
        ...report(meter),
      };
    });
    return { ...page, process };
  }

  /** They work for every workspace, so their counts and errors are only for those who may read every one. */
  syncTasks({ cursor, limit }: PageQuery, { readsAll }: { readsAll: boolean }): SyncTaskPage {
    const {
      meters,
      nodes: { process },
    } = this.#context;
    const page = toPage(namedAfter(meters.syncTasks, cursor), limit, nameCursor, ({ name, unit, meter }) => ({
      name,
      unit,
      state: meter.state,
      ...report(meter),
      ...(readsAll ? { done: meter.done } : { done: null, lastError: null }),
    }));
    return { ...page, process };
  }
}

import type {
  DeliveryTaskPage,
  EventPage,
  EventQuery,
  Logs,
  NodePageQuery,
  SyncTask,
  SyncTaskPage,
} from "@respool/contracts";
import { type Core, isoTime, nameCursor, readNameCursor, shortError, toPage } from "@respool/core";
import type { Meter, Meters } from "../background/meters.ts";
import type { Nodes } from "../nodes/nodes.ts";
import { Rpc } from "../nodes/rpc.ts";
import type { LogControl } from "./log-control.ts";
import type { Recorder } from "./recorder.ts";

interface Parts {
  core: Core;
  nodes: Nodes;
  meters: Meters;
  recorder: Recorder;
  logs: LogControl;
}

type Report<Query, Answer> = (query: Query & { node?: string }) => Promise<Answer>;

type EventsQuery = EventQuery & { workspace: string };
type DeliveryTasksQuery = NodePageQuery & { workspace: string };
type SyncTasksQuery = NodePageQuery & { readsAll: boolean };

function lastRun(meter: Meter): Pick<SyncTask, "lastRunAt" | "lastRunMs" | "lastError"> {
  const { lastRunAt, lastRunMs, lastError } = meter;
  return {
    lastRunAt: isoTime(lastRunAt),
    lastRunMs,
    lastError: lastError && { at: isoTime(lastError.at), text: shortError(lastError.text) },
  };
}

function namedAfter<Named extends { name: string }>(
  all: readonly Named[],
  cursor: string | undefined,
): Named[] {
  const after = readNameCursor(cursor);
  return all.filter(({ name }) => name > after).sort((a, b) => (a.name < b.name ? -1 : 1));
}

function events({ recorder, nodes }: Parts, query: EventsQuery): EventPage {
  const page = recorder.eventLogOf(query.workspace).list(query);
  return { ...page, process: nodes.process, enabled: recorder.settings.eventLog };
}

async function deliveryTasks(
  { core, meters, nodes }: Parts,
  { workspace, cursor, limit }: DeliveryTasksQuery,
): Promise<DeliveryTaskPage> {
  const tasks = (await core.logs.deliveryTasks(workspace)).filter(({ id }) => meters.hasDelivery(id));
  const page = toPage(namedAfter(tasks, cursor), limit, nameCursor, ({ id, name, output, state }) => {
    const meter = meters.delivery(id);
    return {
      queue: name,
      output,
      state: meter.state === "failing" ? meter.state : (state ?? meter.state),
      done: meter.done,
      ...lastRun(meter),
    };
  });
  return { ...page, process: nodes.process };
}

/** They work for every workspace, so their counts and errors are only for those who may read every one. */
function syncTasks({ meters, nodes }: Parts, { cursor, limit, readsAll }: SyncTasksQuery): SyncTaskPage {
  const page = toPage(namedAfter(meters.syncTasks, cursor), limit, nameCursor, ({ name, unit, meter }) => ({
    name,
    unit,
    state: meter.state,
    ...lastRun(meter),
    ...(readsAll ? { done: meter.done } : { done: null, lastError: null }),
  }));
  return { ...page, process: nodes.process };
}

async function logStatus({ logs, nodes }: Parts): Promise<Logs> {
  // The change that the caller has just made may have gone to another node.
  if (nodes.isShared) await logs.refresh();
  return logs.describe();
}

/** What only a node itself knows, from whichever node is named. */
export class NodeReports {
  readonly events: Report<EventsQuery, EventPage>;
  readonly deliveryTasks: Report<DeliveryTasksQuery, DeliveryTaskPage>;
  readonly syncTasks: Report<SyncTasksQuery, SyncTaskPage>;
  readonly logs: Report<object, Logs>;

  constructor(parts: Parts) {
    const { nodes } = parts;
    function report<Query, Answer>(
      name: string,
      answer: (parts: Parts, query: Query) => Promise<Answer> | Answer,
    ): Report<Query, Answer> {
      const rpc = new Rpc(nodes, name, (query: Query) => answer(parts, query));
      return async (query) => {
        const id = nodes.find(query.node);
        return id === nodes.id ? answer(parts, query) : rpc.call(id, query);
      };
    }
    this.events = report("events", events);
    this.deliveryTasks = report("delivery tasks", deliveryTasks);
    this.syncTasks = report("sync tasks", syncTasks);
    this.logs = report("logs", logStatus);
  }
}

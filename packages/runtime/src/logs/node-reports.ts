import type {
  DeliveryTaskPage,
  EventPage,
  EventQuery,
  Logs,
  NodePageQuery,
  SyncTaskPage,
} from "@respool/contracts";
import type { Nodes } from "../nodes/nodes.ts";
import { Rpc } from "../nodes/rpc.ts";
import type { Workspaces } from "../workspaces/workspaces.ts";
import type { LogControl } from "./log-control.ts";

type Report<Asked, Answer> = (asked: Asked & { node?: string }) => Promise<Answer>;

/** What only a node itself knows, from whichever node is named. */
export class NodeReports {
  readonly events: Report<EventQuery & { workspace: string }, EventPage>;
  readonly deliveryTasks: Report<NodePageQuery & { workspace: string }, DeliveryTaskPage>;
  readonly syncTasks: Report<NodePageQuery & { workspace: string; readsAll: boolean }, SyncTaskPage>;
  readonly logs: Report<object, Logs>;

  constructor(nodes: Nodes, workspaces: Workspaces, logs: LogControl) {
    function report<Asked, Answer>(
      name: string,
      answer: (asked: Asked) => Promise<Answer>,
    ): Report<Asked, Answer> {
      const question = new Rpc(nodes, name, answer);
      return async (asked) => {
        const id = nodes.find(asked.node);
        return id === nodes.id ? answer(asked) : question.call(id, asked);
      };
    }
    this.events = report("events", async (asked) =>
      (await workspaces.open(asked.workspace)).runtime.events(asked),
    );
    this.deliveryTasks = report("delivery tasks", async (asked) =>
      (await workspaces.open(asked.workspace)).runtime.deliveryTasks(asked),
    );
    this.syncTasks = report("sync tasks", async (asked) =>
      (await workspaces.open(asked.workspace)).runtime.syncTasks(asked, asked),
    );
    this.logs = report("logs", async () => {
      // The change that the caller has just made may have gone to another node.
      if (nodes.isShared) await logs.refresh();
      return logs.describe();
    });
  }
}

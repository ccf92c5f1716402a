import { setImmediate } from "node:timers/promises";
import type { LoggedMessage, LogReplayPreview, LogReplayRequest } from "@respool/contracts";
import type { Core, Displaced, LogReplayPlan } from "@respool/core";
import type { InWorkspace } from "../workspaces/in-workspace.ts";

type Operations = InWorkspace<Core["logReplays"]>;

/** Walks the log and the queue a page at a time, so that sockets are served meanwhile and a caller who leaves ends it. */
export class LogReplays {
  readonly cancel: Operations["cancel"];
  readonly #replays: Operations;

  constructor(replays: Operations) {
    this.#replays = replays;
    this.cancel = replays.cancel;
  }

  async preview(queueName: string, request: LogReplayRequest, gone?: AbortSignal): Promise<LogReplayPreview> {
    const plan = await this.#replays.plan(queueName, request);
    const arrivals = await this.#arrivals(plan, gone);
    const displaced = await this.#displaced(plan, gone);
    return {
      ...arrivals,
      willDisplace: displaced.count,
      overflowHasRoom: await this.#replays.canDisplace(displaced),
      startsAtOldest: plan.startsAtOldest,
    };
  }

  async countDisplaced(queueName: string, request: LogReplayRequest): Promise<number> {
    return (await this.#displaced(await this.#replays.plan(queueName, request))).count;
  }

  async start(queueName: string, request: LogReplayRequest, actor: string): Promise<void> {
    const plan = await this.#replays.plan(queueName, request);
    await this.#replays.start(plan, plan.wholeQueueFits ? null : await this.#displaced(plan), actor);
  }

  async #arrivals(
    plan: LogReplayPlan,
    gone?: AbortSignal,
  ): Promise<Pick<LogReplayPreview, "willArrive" | "first" | "stale">> {
    const found = { willArrive: 0, first: null as LoggedMessage | null, stale: 0 };
    for (let after: number | null = plan.afterId; after !== null && !gone?.aborted; await setImmediate()) {
      const page = await this.#replays.countArrivals(plan, after);
      found.willArrive += page.willArrive;
      found.stale += page.stale;
      found.first ??= page.first;
      after = page.next;
    }
    return found;
  }

  async #displaced(plan: LogReplayPlan, gone?: AbortSignal): Promise<Displaced> {
    const displaced = { count: 0, bytes: 0 };
    let after: number[] | null = null;
    do {
      const page = await this.#replays.countDisplaced(plan, after);
      displaced.count += page.count;
      displaced.bytes += page.bytes;
      after = page.next;
      await setImmediate();
    } while (after && !gone?.aborted);
    return displaced;
  }
}

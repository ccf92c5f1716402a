import {
  applyMergePatch,
  type WorkspaceChanges,
  type Workspace as WorkspaceView,
  workspaceInput,
} from "@respool/contracts";
import type { At, Core } from "@respool/core";
import { isoTime, parseInput, settingsFrom } from "@respool/core";
import { Alerts } from "../alerts/alerts.ts";
import type { ChangeFeed } from "./change-feed.ts";
import { Profiles } from "../clients/profiles.ts";
import type { Context } from "../context.ts";
import { Consumers } from "../delivery/consumers.ts";
import { DirectBus } from "../direct/direct-bus.ts";
import { Exports } from "../export/exports.ts";
import { Causes } from "../failures/causes.ts";
import { Failures } from "../failures/failures.ts";
import { Matches } from "../failures/matches.ts";
import { Imports } from "../import/imports.ts";
import { Runtime } from "../logs/runtime.ts";
import { Overflow } from "../overflow/overflow.ts";
import { QueueMessages } from "../queues/queue-messages.ts";
import { Queues } from "../queues/queues.ts";
import { LogReplays } from "../replay-log/log-replays.ts";
import { ReplayLog } from "../replay-log/replay-log.ts";
import { Sources } from "../sources/sources.ts";
import { Publisher } from "../spool/publisher.ts";
import { type Snapshot, takeSnapshot } from "../stats/snapshot.ts";
import { Statistics } from "../stats/statistics.ts";
import { type InWorkspace, inWorkspace } from "./in-workspace.ts";

export interface WorkspaceContext extends Context {
  workspaceId: number;
  workspaceName: string;
}

/** All that can be done inside one workspace. */
export class Workspace {
  readonly id: number;
  readonly name: string;
  readonly direct: DirectBus;
  readonly profiles: Profiles;
  readonly publisher: Publisher;
  readonly consumers: Consumers;
  readonly queues: Queues;
  readonly messages: QueueMessages;
  readonly causes: Causes;
  readonly failures: Failures;
  readonly matches: Matches;
  readonly jobs: InWorkspace<Core["jobs"]>;
  readonly exports: Exports;
  readonly imports: Imports;
  readonly overflow: Overflow;
  readonly replayLog: ReplayLog;
  readonly logReplays: LogReplays;
  readonly stats: Statistics;
  readonly alerts: Alerts;
  readonly sources: Sources;
  readonly audit: InWorkspace<Core["audit"]>;
  readonly runtime: Runtime;
  readonly #context: WorkspaceContext;
  readonly #changes: ChangeFeed;

  constructor(context: WorkspaceContext, changes: ChangeFeed) {
    const { core, clock, workspaceId } = context;
    const at = (): At => ({ workspaceId, now: clock.now() });
    this.name = context.workspaceName;
    this.#context = context;
    this.#changes = changes;
    this.id = context.workspaceId;
    this.direct = new DirectBus(context);
    this.profiles = new Profiles(context);
    this.consumers = new Consumers(context);
    this.publisher = new Publisher(context, this);

    this.queues = new Queues(context, this.consumers);
    this.messages = new QueueMessages(context);
    this.causes = new Causes(context);
    this.failures = new Failures(context);
    this.matches = new Matches(context);
    this.jobs = inWorkspace(context.core.jobs, at);
    this.exports = new Exports(context);
    this.imports = new Imports(context);
    this.overflow = new Overflow(context);
    this.replayLog = new ReplayLog(context);
    this.logReplays = new LogReplays(context);
    this.stats = new Statistics(context);
    this.alerts = new Alerts(context);
    this.sources = new Sources(context);
    this.audit = inWorkspace(core.audit, at);
    this.runtime = new Runtime(context);
  }

  async describe(): Promise<Omit<WorkspaceView, "grants">> {
    const { store, workspaceId } = this.#context;
    const { settings, pausedAt, replayLog, counts, queues, queueCounts } =
      await store.workspaces.summary(workspaceId);
    const { waiting, inFlight, failed, failedInOverflow, failedBytes, bytes: queuedBytes } = queueCounts;
    const { overflow, bytes, overflowBytes, logBytes, logOnlyBytes, published, unrouted } = counts;
    return {
      name: this.name,
      ...settings,
      pausedAt: isoTime(pausedAt),
      hasReplayLog: replayLog !== null,
      stats: {
        queues,
        waiting,
        inFlight,
        failed,
        failedInOverflow,
        overflow,
        bytes,
        queuedBytes,
        failedBytes,
        overflowBytes,
        logBytes,
        logOnlyBytes,
        published,
        unrouted,
      },
    };
  }

  snapshot(): Promise<Snapshot> {
    return takeSnapshot(this.#context, this.consumers);
  }

  async patch(patch: unknown, actor: string): Promise<void> {
    const { store, clock } = this.#context;
    await store.workspaces.save(
      this.name,
      (current) => settingsFrom(parseInput(workspaceInput, applyMergePatch(current, patch))),
      { actor, now: clock.now() },
    );
  }

  awaitChange(after: string | undefined, waitMs: number, gone?: AbortSignal): Promise<WorkspaceChanges> {
    return this.#changes.wait(this.id, after, waitMs, gone);
  }
}

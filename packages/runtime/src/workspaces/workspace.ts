import type {
  EditRequest,
  EditResult,
  ImportQuery,
  ImportReport,
  WorkspaceChanges,
} from "@respool/contracts";
import type { At, Core, WorkspaceMetrics } from "@respool/core";
import { type Alerts, withSender } from "../alerts/alerts.ts";
import type { Context } from "../context.ts";
import type { Consumers } from "../delivery/consumers.ts";
import { testOutput } from "../delivery/outputs.ts";
import { DirectBus } from "../direct/direct-bus.ts";
import { createExports, type Exports } from "../export/exports.ts";
import { importFile } from "../import/imports.ts";
import { type Queues, workspaceQueues } from "../queues/queues.ts";
import { LogReplays } from "../replay-log/log-replays.ts";
import { type Sources, workspaceSources } from "../sources/sources.ts";
import { Publisher } from "../spool/publisher.ts";
import type { ChangeFeed } from "./change-feed.ts";
import { type InWorkspace, inWorkspace } from "./in-workspace.ts";

export interface WorkspaceContext extends Context {
  workspaceId: number;
  workspaceName: string;
}

/** All that can be done inside one workspace. */
export class Workspace {
  readonly id: number;
  readonly name: string;
  readonly describe: InWorkspace<Core["workspace"]>["describe"];
  readonly patch: InWorkspace<Core["workspace"]>["patch"];
  readonly direct: DirectBus;
  readonly profiles: InWorkspace<Core["profiles"]>;
  readonly publisher: Publisher;
  readonly consumers: InWorkspace<Consumers["operations"]>;
  readonly queues: Queues;
  readonly messages: InWorkspace<Core["queueMessages"]>;
  readonly causes: InWorkspace<Core["causes"]>;
  readonly failures: Omit<InWorkspace<Core["failures"]>, "edit"> & {
    edit(id: string, request: EditRequest, actor: string): Promise<EditResult>;
  };
  readonly matches: InWorkspace<Core["matches"]>;
  readonly jobs: InWorkspace<Core["jobs"]>;
  readonly exports: Exports;
  readonly imports: {
    run(file: AsyncIterable<Buffer>, query: ImportQuery, actor: string): Promise<ImportReport>;
  };
  readonly overflow: InWorkspace<Core["overflow"]>;
  readonly replayLog: InWorkspace<Core["replayLog"]>;
  readonly logReplays: LogReplays;
  readonly stats: { read: InWorkspace<Core["stats"]>["read"]; metrics(): Promise<WorkspaceMetrics> };
  readonly alerts: Alerts;
  readonly sources: Sources;
  readonly sentCopies: InWorkspace<Core["sentCopies"]>;
  readonly audit: InWorkspace<Core["audit"]>;
  readonly #changes: ChangeFeed;

  constructor(context: WorkspaceContext, changes: ChangeFeed) {
    const { core, clock, workspaceId } = context;
    const at = (): At => ({ workspaceId, now: clock.now() });
    this.name = context.workspaceName;
    this.#changes = changes;
    this.id = context.workspaceId;
    ({ describe: this.describe, patch: this.patch } = inWorkspace(core.workspace, at));
    this.direct = new DirectBus(context, this.id);
    this.profiles = inWorkspace(core.profiles, at);
    this.consumers = inWorkspace(context.consumers.operations, at);
    this.publisher = new Publisher(context, this, this.direct);

    this.queues = workspaceQueues(inWorkspace(core.queues, at), {
      ...context,
      testOutput: (name, actor) => testOutput(context, at(), name, actor),
    });
    this.messages = inWorkspace(core.queueMessages, at);
    this.causes = inWorkspace(core.causes, at);
    this.failures = {
      ...inWorkspace(core.failures, at),
      edit: (...edit) => core.failures.edit(at(), ...edit, context.maxBodyBytes),
    };
    this.matches = inWorkspace(core.matches, at);
    this.jobs = inWorkspace(core.jobs, at);
    this.exports = createExports(inWorkspace(core.exportPages, at));
    this.imports = { run: (...upload) => importFile({ ...context, at }, ...upload) };
    this.overflow = inWorkspace(core.overflow, at);
    this.replayLog = inWorkspace(core.replayLog, at);
    this.logReplays = new LogReplays(inWorkspace(core.logReplays, at));
    const stats = inWorkspace(core.stats, at);
    this.stats = { read: stats.read, metrics: () => stats.metrics(context.presence.counts()) };
    this.alerts = withSender(inWorkspace(core.alerts, at), context.webhooks);
    this.sources = workspaceSources(inWorkspace(core.sources, at), context.sources);
    this.sentCopies = inWorkspace(core.sentCopies, at);
    this.audit = inWorkspace(core.audit, at);
  }

  awaitChange(after: string | undefined, waitMs: number, gone?: AbortSignal): Promise<WorkspaceChanges> {
    return this.#changes.wait(this.id, after, waitMs, gone);
  }
}

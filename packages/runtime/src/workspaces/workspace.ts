import type {
  EditRequest,
  EditResult,
  ImportQuery,
  ImportReport,
  WorkspaceChanges,
} from "@respool/contracts";
import type { At, Core, OutputFactory, SourceConnector, WorkspaceMetrics } from "@respool/core";
import { type Alerts, type WebhookSender, withSender } from "../alerts/alerts.ts";
import type { Clock } from "../clock.ts";
import type { Consumers } from "../delivery/consumers.ts";
import { testOutput } from "../delivery/outputs.ts";
import type { Presence } from "../delivery/presence.ts";
import { DirectBus } from "../direct/direct-bus.ts";
import type { DirectRelay } from "../direct/direct-relay.ts";
import { createExports, type Exports } from "../export/exports.ts";
import { importFile } from "../import/imports.ts";
import type { Logger } from "../logs/log-writer.ts";
import type { Recorder } from "../logs/recorder.ts";
import { type Queues, workspaceQueues } from "../queues/queues.ts";
import { LogReplays } from "../replay-log/log-replays.ts";
import { type Sources, workspaceSources } from "../sources/sources.ts";
import { Publisher } from "../spool/publisher.ts";
import type { ChangeFeed } from "./change-feed.ts";
import { type InWorkspace, inWorkspace } from "./in-workspace.ts";

/** The parts of the node from which a workspace's own are wired. */
interface NodeParts {
  core: Core;
  clock: Clock;
  logger: Logger;
  recorder: Recorder;
  changes: ChangeFeed;
  presence: Presence;
  consumers: Consumers;
  directRelay: DirectRelay;
  outputs: OutputFactory;
  sources: SourceConnector;
  webhooks: WebhookSender;
  maxBodyBytes: number;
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

  constructor(workspaceId: number, workspaceName: string, node: NodeParts) {
    const { core, clock, logger, recorder, presence, directRelay, outputs, sources, maxBodyBytes } = node;
    const at = (): At => ({ workspaceId, now: clock.now() });
    this.id = workspaceId;
    this.name = workspaceName;
    this.#changes = node.changes;
    ({ describe: this.describe, patch: this.patch } = inWorkspace(core.workspace, at));
    this.direct = new DirectBus({ core, clock, logger, directRelay }, workspaceId);
    this.profiles = inWorkspace(core.profiles, at);
    this.consumers = inWorkspace(node.consumers.operations, at);
    this.publisher = new Publisher(
      { core, clock, logger, recorder, presence, maxBodyBytes },
      this,
      this.direct,
    );

    this.queues = workspaceQueues(inWorkspace(core.queues, at), {
      presence,
      outputs,
      testOutput: (name, actor) => testOutput({ core, clock, outputs, sources }, at(), name, actor),
    });
    this.messages = inWorkspace(core.queueMessages, at);
    this.causes = inWorkspace(core.causes, at);
    this.failures = {
      ...inWorkspace(core.failures, at),
      edit: (...edit) => core.failures.edit(at(), ...edit, maxBodyBytes),
    };
    this.matches = inWorkspace(core.matches, at);
    this.jobs = inWorkspace(core.jobs, at);
    this.exports = createExports(inWorkspace(core.exportPages, at));
    this.imports = { run: (...upload) => importFile({ core, at, workspaceName, maxBodyBytes }, ...upload) };
    this.overflow = inWorkspace(core.overflow, at);
    this.replayLog = inWorkspace(core.replayLog, at);
    this.logReplays = new LogReplays(inWorkspace(core.logReplays, at));
    const stats = inWorkspace(core.stats, at);
    this.stats = { read: stats.read, metrics: () => stats.metrics(presence.counts()) };
    this.alerts = withSender(inWorkspace(core.alerts, at), node.webhooks);
    this.sources = workspaceSources(inWorkspace(core.sources, at), sources);
    this.sentCopies = inWorkspace(core.sentCopies, at);
    this.audit = inWorkspace(core.audit, at);
  }

  awaitChange(after: string | undefined, waitMs: number, gone?: AbortSignal): Promise<WorkspaceChanges> {
    return this.#changes.wait(this.id, after, waitMs, gone);
  }
}

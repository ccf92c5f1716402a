import type {
  EditRequest,
  FailuresExportQuery,
  Grants,
  ImportQuery,
  OverflowExportQuery,
  Page,
  PageQuery,
  QueueInput,
  QueuesQuery,
  SourceInput,
  WorkspaceSummary,
} from "@respool/contracts";
import {
  type At,
  type Core,
  type ExportPage,
  type PutOptions,
  type QueuePutOptions,
  type Reach,
  unusableUrl,
  type WorkspacePut,
} from "@respool/core";
import type { WebhookSender } from "../alerts/alerts.ts";
import type { Clock } from "../clock.ts";
import type { Consumers } from "../delivery/consumers.ts";
import type { OutputConnectors } from "../delivery/output-task.ts";
import type { Presence } from "../delivery/presence.ts";
import { testOutput } from "../delivery/test-output.ts";
import { DirectBus } from "../direct/direct-bus.ts";
import type { DirectRelay } from "../direct/direct-relay.ts";
import { importFile } from "../import/imports.ts";
import type { Logger } from "../logs/log-writer.ts";
import type { Recorder } from "../logs/recorder.ts";
import { LogReplays } from "../replay-log/log-replays.ts";
import { Publisher } from "../spool/publisher.ts";
import type { ChangeFeed } from "./change-feed.ts";
import { inWorkspace } from "./in-workspace.ts";

/** The parts of the node from which a workspace's own are wired. */
interface NodeParts extends OutputConnectors {
  core: Core;
  clock: Clock;
  logger: Logger;
  recorder: Recorder;
  changes: ChangeFeed;
  presence: Presence;
  consumers: Consumers;
  directRelay: DirectRelay;
  webhooks: WebhookSender;
  maxBodyBytes: number;
}

/** Adds what the core cannot know: who reads each queue, and whether an output's URL may be used. */
function wireQueues(node: NodeParts, at: () => At) {
  const { core, presence, outputs } = node;
  const queues = inWorkspace(core.queues, at);
  const view = (id: number) => queues.get(id, presence.count(id));
  // A patch is not parsed yet. The core refuses what is no URL.
  const urlFault = (given: unknown): string | null => {
    const url = (given as { output?: { url?: unknown } } | null | undefined)?.output?.url;
    return typeof url === "string" && URL.canParse(url) ? outputs.validateUrl({ url }) : null;
  };
  return {
    ...queues,
    get: async (name: string) => view((await queues.find(name)).id),
    list: (query: QueuesQuery) => queues.list(query, presence.counts()),
    attention: () => queues.attention(presence.counts()),
    put: (name: string, input: QueueInput, actor: string, options?: QueuePutOptions) =>
      queues.put(name, input, actor, urlFault(input), options),
    patch: async (name: string, patch: unknown, actor: string) =>
      view((await queues.patch(name, patch, actor, urlFault(patch))).id),
    testOutput: (name: string, actor: string) => testOutput(node, at(), name, actor),
  };
}

function wireSources({ core, sources: connector }: NodeParts, at: () => At) {
  const sources = inWorkspace(core.sources, at);
  return {
    ...sources,
    put: (name: string, input: SourceInput, actor: string, options?: PutOptions) =>
      sources.put(name, input, actor, connector.validateUrl(input.url), options),
    test: async (name: string, input: SourceInput, actor: string) =>
      connector.test(await sources.beginTest(name, input, actor, connector.validateUrl(input.url))),
  };
}

function wireAlerts({ core, webhooks }: NodeParts, at: () => At) {
  const alerts = inWorkspace(core.alerts, at);
  const put: typeof alerts.put = async (name, input, ...rest) => {
    const fault = input.url && webhooks.validateUrl(input.url);
    if (fault) throw unusableUrl("url", fault);
    return alerts.put(name, input, ...rest);
  };
  return {
    ...alerts,
    put,
    /** Sent at once and only once, also during a snooze. */
    async test(name: string, actor: string) {
      const { webhookId, to, alert } = await alerts.testAlert(name, actor);
      const answer = await webhooks.send(to, alert);
      const result = { at: alert.at, title: alert.title, error: "error" in answer ? answer.error : null };
      await alerts.recordTest(webhookId, result, actor);
      return result;
    },
  };
}

async function* itemsOf<Item, Cursor>(
  readPage: (cursor: Cursor) => Promise<ExportPage<Item, Cursor>>,
  first: Cursor,
  gone?: AbortSignal,
): AsyncGenerator<Item> {
  for (let cursor: Cursor | null = first; cursor !== null; ) {
    gone?.throwIfAborted();
    const page: ExportPage<Item, Cursor> = await readPage(cursor);
    yield* page.items;
    cursor = page.next;
  }
}

/** Each checks and records its request at once. The messages are then read a page at a time, as they are asked for. */
function wireExports({ core }: NodeParts, at: () => At) {
  const pages = inWorkspace(core.exportPages, at);
  return {
    /** Stops once `gone` aborts, as a search may read for long without anything to write. */
    failures: async (query: FailuresExportQuery, actor: string, gone?: AbortSignal) =>
      itemsOf(pages.failures, await pages.startFailures(query, actor), gone),
    cause: async (id: string, query: Reach & { through?: string }, actor: string) =>
      itemsOf(pages.failures, await pages.startCause(id, query, actor)),
    overflow: async (query: OverflowExportQuery, actor: string) =>
      itemsOf(pages.overflow, await pages.startOverflow(query, actor)),
  };
}

function wireWorkspace(node: NodeParts, id: number, name: string) {
  const { core, clock, presence, changes, maxBodyBytes } = node;
  const at = (): At => ({ workspaceId: id, now: clock.now() });
  const { describe, patch } = inWorkspace(core.workspace, at);
  const stats = inWorkspace(core.stats, at);
  const direct = new DirectBus(node, id);
  return {
    id,
    name,
    describe,
    patch,
    awaitChange: (after: string | undefined, waitMs: number, gone?: AbortSignal) =>
      changes.wait(id, after, waitMs, gone),
    direct,
    profiles: inWorkspace(core.profiles, at),
    publisher: new Publisher(node, { id, name }, direct),
    consumers: inWorkspace(node.consumers.operations, at),
    queues: wireQueues(node, at),
    messages: inWorkspace(core.queueMessages, at),
    causes: inWorkspace(core.causes, at),
    failures: {
      ...inWorkspace(core.failures, at),
      edit: (failureId: string, request: EditRequest, actor: string) =>
        core.failures.edit(at(), failureId, request, actor, maxBodyBytes),
    },
    matches: inWorkspace(core.matches, at),
    jobs: inWorkspace(core.jobs, at),
    exports: wireExports(node, at),
    imports: {
      run: (file: AsyncIterable<Buffer>, query: ImportQuery, actor: string) =>
        importFile({ core, at, workspaceName: name, maxBodyBytes }, file, query, actor),
    },
    overflow: inWorkspace(core.overflow, at),
    replayLog: inWorkspace(core.replayLog, at),
    logReplays: new LogReplays(inWorkspace(core.logReplays, at)),
    stats: { read: stats.read, metrics: () => stats.metrics(presence.counts()) },
    alerts: wireAlerts(node, at),
    sources: wireSources(node, at),
    sentCopies: inWorkspace(core.sentCopies, at),
    audit: inWorkspace(core.audit, at),
  };
}

/** All that can be done inside one workspace. */
export type Workspace = Readonly<ReturnType<typeof wireWorkspace>>;

export class Workspaces {
  readonly #node: NodeParts;
  /** Never stale: a workspace is neither renamed nor deleted. */
  readonly #opened = new Map<string, Workspace>();

  constructor(node: NodeParts) {
    this.#node = node;
  }

  async open(name: string): Promise<Workspace> {
    const known = this.#opened.get(name);
    if (known) return known;
    const id = await this.#node.core.workspaces.idOf(name);
    const workspace = this.#opened.get(name) ?? wireWorkspace(this.#node, id, name);
    this.#opened.set(name, workspace);
    return workspace;
  }

  list(grants: Grants, query: PageQuery): Promise<Page<WorkspaceSummary>> {
    return this.#node.core.workspaces.list(grants, query);
  }

  put(name: string, input: WorkspacePut, actor: string, options?: PutOptions): Promise<{ created: boolean }> {
    const { core, clock } = this.#node;
    return core.workspaces.put(clock.now(), name, input, actor, options);
  }
}

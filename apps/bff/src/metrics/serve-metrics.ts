import { type Caller, DEFAULT_WORKSPACE, LIMITS } from "@respool/contracts";
import { authorise } from "@respool/core";
import type { Broker } from "@respool/runtime";
import type { RequestHandler } from "express";
import { authenticate } from "../http/authenticate.ts";
import type { HttpOptions } from "../options.ts";
import type { Metric } from "./metrics.ts";
import { PROCESS_METRICS, QUEUE_METRICS, WORKSPACE_METRICS, type WorkspaceSubject } from "./metrics.ts";

async function readableWorkspaces(
  { workspaces, clients }: Broker,
  caller: Caller,
): Promise<WorkspaceSubject[]> {
  const subjects: WorkspaceSubject[] = [];
  let cursor: string | undefined;
  do {
    const page = await workspaces.list(caller.grants, { limit: LIMITS.pageItems, cursor });
    for (const { name } of page.items.filter(({ grants }) => grants.includes("read"))) {
      subjects.push({
        ...(await (await workspaces.open(name)).stats.metrics()),
        protocols: clients.protocolsIn(name),
      });
      // Sockets are served between workspaces.
      await new Promise(setImmediate);
    }
    cursor = page.nextCursor ?? undefined;
  } while (cursor !== undefined);
  return subjects;
}

/** Each caller may see other workspaces, so each scrape has a registry of its own. */
export function serveMetrics(options: HttpOptions): RequestHandler {
  return async (request, response) => {
    const caller = await authenticate(request, options);
    const workspaces = await readableWorkspaces(options.broker, caller);
    if (workspaces.length === 0) authorise(caller, DEFAULT_WORKSPACE, "read");
    const { Counter, Gauge, Registry } = await import("prom-client");
    const registry = new Registry();

    function add<Subject>(
      metrics: readonly Metric<Subject>[],
      subjects: readonly (readonly [Subject, Record<string, string>])[],
    ): void {
      for (const [name, help, read, label = ""] of metrics) {
        const labelNames = ["workspace", "queue", ...(label ? [label] : [])];
        const metric = new (name.endsWith("_total") ? Counter : Gauge)({
          name: `respool_${name}`,
          help,
          labelNames,
          registers: [registry],
        });
        for (const [subject, labels] of subjects) {
          const found = read(subject);
          if (typeof found === "number") metric.inc(labels, found);
          else for (const [text, value] of found ?? []) metric.inc({ ...labels, [label]: text }, value);
        }
      }
    }

    add(
      QUEUE_METRICS,
      workspaces.flatMap(({ workspace, queues }) =>
        queues.map((queue) => [queue, { workspace: workspace.name, queue: queue.name }] as const),
      ),
    );
    add(
      WORKSPACE_METRICS,
      workspaces.map((subject) => [subject, { workspace: subject.workspace.name }]),
    );
    add(PROCESS_METRICS, [[options, {}]]);
    response
      .set("Cache-Control", "no-store")
      .type(registry.contentType)
      .send(await registry.metrics());
  };
}

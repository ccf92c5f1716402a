import { Refusal } from "@respool/contracts";
import { recordAction } from "../audit/record-action.ts";
import { command, query } from "../operation.ts";
import { queueCommand } from "../queues/find-queue.ts";
import type { QueueRecord } from "../queues/queue-record.ts";
import type { SourceSettings } from "../sources/source-connector.ts";
import { readSources, type SourceRecord } from "../sources/source-record.ts";
import type { OutputSettings } from "./output.ts";
import { probedAtOnce } from "./output-health.ts";

/** All that an open output depends on. When it changes, the output is opened anew. */
export interface OutputPlan {
  queueId: number;
  settings: OutputSettings;
  inOrder: boolean;
  /** For a source's output, unless that source is gone. */
  source: SourceSettings | null;
}

function planOf({ id, config, workspace }: QueueRecord, sources: readonly SourceRecord[]): OutputPlan | null {
  const { output: settings, inOrder } = config;
  if (!settings) return null;
  const wanted = settings.type === "source" ? settings.source : null;
  const source = sources.find(({ workspaceId, name }) => workspaceId === workspace.id && name === wanted);
  return { queueId: id, settings, inOrder, source: source?.settings ?? null };
}

export const outputs = {
  /** Of every workspace. */
  plans: query(async (tx): Promise<OutputPlan[]> => {
    const rows = await tx.db
      .selectFrom("queues")
      .selectAll()
      .where("hasOutput", "=", 1)
      .where("deleted", "=", 0)
      .execute();
    const queues = await tx.queues.adoptAll(rows);
    const sources = queues.some(({ config }) => config.output?.type === "source")
      ? await readSources(tx, {})
      : [];
    return queues.flatMap((queue) => planOf(queue, sources) ?? []);
  }),

  /** Records an operator's test in the audit trail, and gives what to test. */
  startTest: queueCommand(async (tx, queue, now, actor: string): Promise<OutputPlan | Refusal> => {
    const { name, workspace } = queue;
    const plan = planOf(queue, await readSources(tx, { workspaceId: workspace.id }));
    if (!plan) return new Refusal("no-output", `The queue ${JSON.stringify(name)} has no output to test.`);
    await recordAction(
      tx,
      workspace.id,
      { actor, now },
      { action: "queue.test-output", target: name, count: null },
    );
    return plan;
  }),

  /** Has an output that is down probed at once. */
  probe: command(async (tx, queueId: number): Promise<void> => {
    const queue = await tx.queues.get(queueId);
    queue.health = probedAtOnce(queue.health);
  }),
};

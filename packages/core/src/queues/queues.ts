import {
  type Caller,
  name as nameSchema,
  type Queue,
  type QueueInput,
  Refusal,
  type TopicMatch,
} from "@respool/contracts";
import { authorise } from "../access/authorise.ts";
import { type At, command, type PutOptions, query } from "../operation.ts";
import { parseInput } from "../parse-input.ts";
import { accepted, alreadyExists, orRefusal, unusableUrl } from "../refusal.ts";
import { explainMatch } from "../topics/subscription-tree.ts";
import type { Tx } from "../tx.ts";
import { findQueue, noSuchQueue, queueCommand } from "./find-queue.ts";
import { definitionFrom, patchedDefinition } from "./queue-definition.ts";
import { listQueues, queuesNeedingAttention } from "./queue-list.ts";
import { type QueueDefinition, type QueueSnapshot, queueSnapshot } from "./queue-record.ts";
import { queueView } from "./queue-view.ts";
import { deleteQueue, saveQueue } from "./save-queue.ts";
import { subscriptionsOfOne } from "./subscriptions.ts";

export interface QueuePutOptions extends PutOptions {
  /** Needs `durability:write` to hold or release the queue, or a PUT would get round what a PATCH asks for. */
  caller?: Caller;
}

/** Why the output's URL, as the request gives it, cannot be used. Only the runtime can tell. */
type UrlFault = string | null;

function outputUrlOf(definition: QueueDefinition | null): string | null {
  const output = definition?.config.output;
  return output && "url" in output ? output.url : null;
}

async function save(
  tx: Tx,
  { workspaceId, now }: At,
  { name, actor, urlFault }: { name: string; actor: string; urlFault: UrlFault },
  change: (current: QueueDefinition | null) => QueueDefinition,
): ReturnType<typeof saveQueue> {
  const valid = orRefusal(() => parseInput(nameSchema, name, "name"));
  if (valid instanceof Refusal) return valid;
  const checkedChange = (current: QueueDefinition | null): QueueDefinition => {
    const next = change(current);
    // A URL that is saved already must not block a change to another setting.
    if (urlFault && outputUrlOf(next) !== outputUrlOf(current)) throw unusableUrl("output.url", urlFault);
    return next;
  };
  return saveQueue(tx, workspaceId, name, checkedChange, { actor, now });
}

async function put(
  tx: Tx,
  at: At,
  name: string,
  input: QueueInput,
  actor: string,
  urlFault: UrlFault,
  { onlyIfNew, caller }: QueuePutOptions = {},
): ReturnType<typeof saveQueue> {
  const workspace = await tx.workspaces.get(at.workspaceId);
  return save(tx, at, { name, actor, urlFault }, (current) => {
    if (current && onlyIfNew) throw alreadyExists("queue", name);
    if (caller && current && current.config.outgoing !== input.outgoing)
      authorise(caller, workspace.name, "durability:write");
    return definitionFrom(input, current);
  });
}

export const queues = {
  find: query(
    async (tx, { workspaceId }: At, name: string): Promise<QueueSnapshot> =>
      queueSnapshot(accepted(await findQueue(tx, workspaceId, name))),
  ),
  exists: query(
    async (tx, { workspaceId }: At, name: string): Promise<boolean> =>
      !((await findQueue(tx, workspaceId, name)) instanceof Refusal),
  ),
  get: query(
    async (tx, { now }: At, id: number, consumers: number): Promise<Queue> =>
      queueView(tx, await tx.queues.get(id), await subscriptionsOfOne(tx, id), consumers, now),
  ),
  list: query(listQueues),
  attention: query(queuesNeedingAttention),
  match: query(async (tx, { workspaceId }: At, name: string, topic: string): Promise<TopicMatch> => {
    const { id, config } = accepted(await findQueue(tx, workspaceId, name));
    return explainMatch(await subscriptionsOfOne(tx, id), topic, config.subscriptionSyntax);
  }),

  put: command(put),
  patch: command((tx, at: At, name: string, patch: unknown, actor: string, urlFault: UrlFault) =>
    save(tx, at, { name, actor, urlFault }, (current) => {
      if (!current) throw noSuchQueue(name);
      return patchedDefinition(current, patch);
    }),
  ),
  /** Stops its replay, and starts a job that removes its messages. */
  delete: queueCommand((tx, { id }, now, actor: string) => deleteQueue(tx, id, { actor, now })),
};

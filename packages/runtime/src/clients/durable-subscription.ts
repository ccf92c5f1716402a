import {
  name as nameSchema,
  type Queue,
  queueInput,
  Refusal,
  type SubscriptionSyntax,
} from "@respool/contracts";
import { invalid, notFound, parseInput } from "@respool/core";
import type { ClientConnection } from "./connection.ts";

export interface TopicFilter {
  pattern: string;
  syntax: SubscriptionSyntax;
}

/** The name of its topic endpoint. The prefix keeps a client that may only consume away from other queues. */
export function durableSubscriptionQueue({ peer }: ClientConnection, name: string): string {
  if (peer.clientId === null)
    throw invalid("client-id", "must be given on connecting, for a durable subscription");
  // Or the client "a:b" with the name "c" would share with "a" and "b:c".
  const client = peer.clientId.replace(/[%:]/g, encodeURIComponent);
  return parseInput(
    nameSchema,
    `${peer.protocol}:${client}:${name}`,
    "client-id with the subscription's name",
  );
}

async function findEndpoint(connection: ClientConnection, queue: string): Promise<Queue | null> {
  connection.authorise("messages:consume");
  const { queues } = connection.workspace;
  const found = (await queues.exists(queue)) ? await queues.get(queue) : null;
  if (!found || found.type === "topic-endpoint") return found;
  throw new Refusal(
    "already-exists",
    `${JSON.stringify(queue)} is a queue and no topic endpoint. Give the subscription another name.`,
  );
}

function refuseIfInUse({ name, stats }: Queue): void {
  if (stats.consumers === 0) return;
  throw new Refusal(
    "topic-endpoint",
    `The durable subscription ${JSON.stringify(name)} has a consumer. It can be changed or removed when that has left.`,
  );
}

/**
 * Creates its topic endpoint, or points that at another topic, and resolves with the endpoint's name.
 * The messages that wait stay (G2), and so do the settings that an operator gave it.
 */
export async function useDurableSubscription(
  connection: ClientConnection,
  name: string,
  { pattern, syntax }: TopicFilter,
): Promise<string> {
  const { workspace, caller } = connection;
  const queue = durableSubscriptionQueue(connection, name);
  const wanted = { subscriptions: [pattern], subscriptionSyntax: syntax };
  const current = await findEndpoint(connection, queue);
  if (!current) {
    // A subscriber that never comes back must not stop the topic's publishers.
    const input = parseInput(queueInput, { ...wanted, type: "topic-endpoint", whenFull: "overflow" });
    await workspace.queues.put(queue, input, caller.name);
  } else if (current.subscriptions[0] !== pattern || current.subscriptionSyntax !== syntax) {
    refuseIfInUse(current);
    await workspace.queues.patch(queue, wanted, caller.name);
  }
  return queue;
}

/** Deletes its topic endpoint, with the messages that wait there. */
export async function removeDurableSubscription(connection: ClientConnection, name: string): Promise<void> {
  const current = await findEndpoint(connection, durableSubscriptionQueue(connection, name));
  if (!current) throw notFound("durable subscription", name);
  refuseIfInUse(current);
  await connection.workspace.queues.delete(current.name, connection.caller.name);
}

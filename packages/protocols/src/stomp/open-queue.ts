import { invalid } from "@respool/core";
import type { ClientConnection } from "@respool/runtime";
import { looksLikeSeveral, virtualTopicOf } from "./destination.ts";

/** Creates the queue on first use, if the client may. If not, what it does next is refused. */
export async function openQueue(
  connection: ClientConnection,
  name: string,
  { exclusive = false } = {},
): Promise<void> {
  const { queues } = connection.workspace;
  const feed = virtualTopicOf(name);
  if (!feed && looksLikeSeveral(name) && !(await queues.exists(name))) {
    throw invalid(
      "destination",
      "is a list, or has wildcards or options, which is not supported for queues. Name one queue",
    );
  }
  await connection.useQueue(name, {
    ...(exclusive && { access: "exclusive" }),
    ...(feed && { subscriptions: [feed.pattern], subscriptionSyntax: feed.syntax }),
  });
  if (exclusive && (await queues.get(name)).access !== "exclusive")
    throw invalid("activemq.exclusive", 'is not supported on a shared queue. Set its access to "exclusive"');
}

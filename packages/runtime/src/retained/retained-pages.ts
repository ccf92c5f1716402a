import { MB } from "@respool/contracts";
import type { RetainedMessage, RetainedOwed } from "@respool/core";
import { hasWildcard, SubscriptionTree } from "@respool/core";
import type { Context } from "../context.ts";

const TOPICS_PER_PAGE = 500;
const BYTES_PER_PAGE = MB;

/** The retained messages that an MQTT filter matches, beyond a topic. A page is read only when it is asked for. */
export async function* retainedPages(
  { store, clock }: Context,
  workspaceId: number,
  { filter, after: start }: RetainedOwed,
): AsyncGenerator<RetainedMessage[]> {
  if (!hasWildcard(filter)) {
    if (start === "") yield await store.retained.read(workspaceId, [filter], clock.now());
    return;
  }
  const tree = new SubscriptionTree<true>().add(true, [filter], "mqtt");
  // Without its last slash, as "a/#" matches "a".
  const prefix = filter.slice(0, Math.max(filter.search(/[+#]/) - 1, 0));
  for (let after = start; ; ) {
    const found = await store.retained.topics(workspaceId, { prefix, after, limit: TOPICS_PER_PAGE });
    if (found.length === 0) return;
    const topics: string[] = [];
    let pageBytes = 0;
    for (const { topic, bytes } of found) {
      if (pageBytes >= BYTES_PER_PAGE) break;
      after = topic;
      if (tree.match(topic).size === 0) continue;
      topics.push(topic);
      pageBytes += bytes;
    }
    yield await store.retained.read(workspaceId, topics, clock.now());
    // Lets other sockets be served during a long scan.
    await new Promise(setImmediate);
  }
}

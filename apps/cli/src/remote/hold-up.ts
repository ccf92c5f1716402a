import type { Respool } from "@respool/client";
import type { Queue } from "@respool/contracts";

interface HoldUp {
  queue: Queue;
  /** Why it delivers nothing now. */
  words: string | null;
}

/** Null if it cannot be told, as with a token that may consume but not read. */
export async function holdUpOf(client: Respool, name: string, signal: AbortSignal): Promise<HoldUp | null> {
  const answers = await Promise.all([
    client.call("GET /workspaces/{workspace}/queues/{name}", { params: { name }, signal }),
    client.call("GET /workspaces/{workspace}", { signal }),
  ]).catch(() => null);
  if (!answers) return null;
  const [queue, { paused }] = answers;
  if (paused) return { queue, words: "The emergency pause is on." };
  if (!queue.outgoing) return { queue, words: "The queue is held." };
  return { queue, words: queue.output?.down ? "The queue's output is down." : null };
}

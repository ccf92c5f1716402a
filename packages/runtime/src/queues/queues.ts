import type { Attention, OutputTest, Page, Queue, QueueInput, QueuesQuery } from "@respool/contracts";
import type { Core, OutputFactory, QueuePutOptions } from "@respool/core";
import type { Presence } from "../delivery/presence.ts";
import type { InWorkspace } from "../workspaces/in-workspace.ts";

type StoredQueues = InWorkspace<Core["queues"]>;

export interface Queues extends Pick<StoredQueues, "find" | "exists" | "match" | "delete"> {
  get(name: string): Promise<Queue>;
  list(query: QueuesQuery): Promise<Page<Queue>>;
  attention(): Promise<Attention>;
  put(
    name: string,
    input: QueueInput,
    actor: string,
    options?: QueuePutOptions,
  ): Promise<{ created: boolean }>;
  patch(name: string, patch: unknown, actor: string): Promise<Queue>;
  testOutput(name: string, actor: string): Promise<OutputTest>;
}

/** Adds what the core cannot know: who reads each queue, and whether an output's URL may be used. */
export function workspaceQueues(
  queues: StoredQueues,
  {
    presence,
    outputs,
    testOutput,
  }: {
    presence: Presence;
    outputs: OutputFactory;
    testOutput: Queues["testOutput"];
  },
): Queues {
  const view = (id: number): Promise<Queue> => queues.get(id, presence.count(id));
  // A patch is not parsed yet. The core refuses what is no URL.
  const urlFault = (given: unknown): string | null => {
    const url = (given as { output?: { url?: unknown } } | null | undefined)?.output?.url;
    return typeof url === "string" && URL.canParse(url) ? outputs.validateUrl({ url }) : null;
  };
  return {
    ...queues,
    get: async (name) => view((await queues.find(name)).id),
    list: (query) => queues.list(query, presence.counts()),
    attention: () => queues.attention(presence.counts()),
    put: (name, input, actor, options) => queues.put(name, input, actor, urlFault(input), options),
    patch: async (name, patch, actor) => view((await queues.patch(name, patch, actor, urlFault(patch))).id),
    testOutput,
  };
}

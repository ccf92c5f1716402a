import { type queueRoutes, topic } from "@respool/contracts";
import { parseInput } from "@respool/core";
import { callerGone, createOrReplace, type Handlers } from "./handler.ts";
import { fromBatchMessage, fromRawRequest } from "./publications.ts";

export const queueHandlers: Handlers<typeof queueRoutes> = {
  listQueues: ({ workspace, query }) => workspace.queues.list(query),
  async putQueue({ workspace, params, body, caller, ...call }) {
    await createOrReplace(call, (options) =>
      workspace.queues.put(params.name, body, caller.name, { ...options, caller }),
    );
    return workspace.queues.get(params.name);
  },
  getQueue: ({ workspace, params }) => workspace.queues.get(params.name),
  patchQueue: ({ workspace, params, body, actor }) => workspace.queues.patch(params.name, body, actor),
  deleteQueue: ({ workspace, params, actor }) => workspace.queues.delete(params.name, actor),

  publishToTopic: ({ workspace, params, body, actor, request }) =>
    workspace.publisher.publishOne(
      fromRawRequest({ topic: parseInput(topic, params.topic ?? "", "topic") }, body, request),
      actor,
    ),
  publishToQueue: ({ workspace, params, body, actor, request }) =>
    workspace.publisher.publishOne(fromRawRequest({ queue: params.name }, body, request), actor),
  publishBatch: async ({ workspace, body, actor }) => ({
    items: await workspace.publisher.publish(body.messages.map(fromBatchMessage), actor),
  }),
  async receive({ workspace, params, body, actor, request, response, checkAccess }) {
    const caller = { actor, address: request.ip ?? "", gone: callerGone(response) };
    const items = await workspace.consumers.receive(params.name, body, caller);
    checkAccess();
    return { items };
  },
  settle: async ({ workspace, params, body, actor, request }) => ({
    stale: await workspace.consumers.settle(params.name, body, { actor, address: request.ip ?? "" }),
  }),

  purgeQueue: ({ workspace, params, body, actor }) =>
    workspace.messages.purge(params.name, body.through, actor),
  applyExpiry: ({ workspace, params, actor }) => workspace.messages.applyExpiry(params.name, actor),
  matchTopic: ({ workspace, params, query }) => workspace.queues.match(params.name, query.topic),
  listConsumers: ({ workspace, params, query }) => workspace.consumers.list(params.name, query),
  testOutput: ({ workspace, params, actor }) => workspace.queues.testOutput(params.name, actor),
  getAttention: ({ workspace }) => workspace.queues.attention(),
  browse: ({ workspace, params, query }) => workspace.messages.browse(params.name, query),
  moveMessages: ({ workspace, params, body, actor }) => workspace.messages.move(params.name, body.ids, actor),
  skipMessage: ({ workspace, params, body, actor }) => workspace.messages.skip(params.name, body.id, actor),
};

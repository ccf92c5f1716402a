import type { sourceRoutes } from "@respool/contracts";
import type { Handlers } from "./handler.ts";
import { createOrReplace } from "./handler.ts";

export const sourceHandlers: Handlers<typeof sourceRoutes> = {
  listSources: ({ workspace }) => workspace.sources.list(),
  getSource: ({ workspace, params }) => workspace.sources.get(params.name),
  async putSource({ workspace, params, body, actor, ...call }) {
    await createOrReplace(call, (options) => workspace.sources.put(params.name, body, actor, options));
    return workspace.sources.get(params.name);
  },
  deleteSource: ({ workspace, params, actor }) => workspace.sources.delete(params.name, actor),
  testSource: ({ workspace, params, body, actor }) => workspace.sources.test(params.name, body, actor),
  listSent: ({ workspace, query }) => workspace.sentCopies.list(query),
  sendAgain: ({ workspace, body, actor }) => workspace.sentCopies.sendAgain(body, actor),
  sendAllAgain: ({ workspace, body, actor }) => workspace.sentCopies.sendAllAgain(body, actor),
  discardSent: ({ workspace, body, actor }) => workspace.sentCopies.discard(body, actor),
  getSentBody: async ({ workspace, params }) => ({
    content: await workspace.sentCopies.body(params.id),
    fileName: `${params.id}.bin`,
  }),
};

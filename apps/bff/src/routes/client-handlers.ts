import type { clientRoutes } from "@respool/contracts";
import { streamDirectMessages } from "./event-stream.ts";
import type { Handlers } from "./handler.ts";
import { createOrReplace } from "./handler.ts";

export const clientHandlers: Handlers<typeof clientRoutes> = {
  subscribe: streamDirectMessages,
  listClients: ({ broker, workspace, query }) => broker.clientDirectory.list(workspace.name, query),
  getClient: ({ broker, workspace, params }) => broker.clientDirectory.get(workspace.name, params.id),
  disconnectClient: ({ broker, workspace, params, actor }) =>
    broker.clientDirectory.disconnect(workspace.name, params.id, actor),
  listClientProfiles: ({ workspace, query }) => workspace.profiles.list(query),
  getClientProfile: ({ workspace, params }) => workspace.profiles.get(params.name),
  async putClientProfile({ workspace, params, body, actor, ...call }) {
    await createOrReplace(call, (options) => workspace.profiles.put(params.name, body, actor, options));
    return workspace.profiles.get(params.name);
  },
  deleteClientProfile: ({ workspace, params, actor }) => workspace.profiles.delete(params.name, actor),
};

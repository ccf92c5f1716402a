import { EVERY_WORKSPACE, type logRoutes } from "@respool/contracts";
import { holds } from "@respool/core";
import type { Handlers } from "./handler.ts";

export const logHandlers: Handlers<typeof logRoutes> = {
  listEvents: ({ broker, params, query }) => broker.reports.events({ ...query, ...params }),
  listDeliveryTasks: ({ broker, params, query }) => broker.reports.deliveryTasks({ ...query, ...params }),
  listSyncTasks: ({ broker, query, caller }) =>
    broker.reports.syncTasks({
      ...query,
      readsAll: holds(caller, EVERY_WORKSPACE, "read"),
    }),
  listNodes: ({ broker }) => broker.nodes.list(),
  getLogSettings: ({ broker, query }) => broker.reports.logs(query),
  patchLogSettings: ({ broker, body, actor }) => broker.logs.patch(body, actor),
};

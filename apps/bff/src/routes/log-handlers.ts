import { EVERY_WORKSPACE, type logRoutes } from "@respool/contracts";
import { holds } from "@respool/core";
import type { Handlers } from "./handler.ts";

export const logHandlers: Handlers<typeof logRoutes> = {
  listEvents: ({ options, params, query }) => options.broker.reports.events({ ...query, ...params }),
  listDeliveryTasks: ({ options, params, query }) =>
    options.broker.reports.deliveryTasks({ ...query, ...params }),
  listSyncTasks: ({ options, query, caller }) =>
    options.broker.reports.syncTasks({
      ...query,
      readsAll: holds(caller, EVERY_WORKSPACE, "read"),
    }),
  listNodes: ({ options }) => options.broker.nodes.list(),
  getLogSettings: ({ options, query }) => options.broker.reports.logs(query),
  patchLogSettings: ({ options, body, actor }) => options.broker.logs.patch(body, actor),
};

import {
  deliveryTaskPage,
  eventPage,
  eventQuery,
  logSettingsInput,
  logs,
  nodeList,
  nodePageQuery,
  nodeQuery,
  syncTaskPage,
} from "../logs.ts";
import { mergePatchOf } from "../merge-patch.ts";
import { route } from "./route.ts";

export const logRoutes = {
  listEvents: route("GET /workspaces/{workspace}/events", "read", {
    summary: "List a node's latest routing and delivery decisions, newest first",
    query: eventQuery,
    answer: eventPage,
  }),
  listDeliveryTasks: route("GET /workspaces/{workspace}/tasks/delivery", "read", {
    summary: "List a node's delivery tasks, by queue",
    query: nodePageQuery,
    answer: deliveryTaskPage,
  }),
  listSyncTasks: route("GET /workspaces/{workspace}/tasks/sync", "read", {
    summary: "List a node's other background tasks, by name",
    query: nodePageQuery,
    answer: syncTaskPage,
  }),
  listNodes: route("GET /nodes", "signed-in", {
    summary: "List the nodes that share this store",
    answer: nodeList,
  }),
  getLogSettings: route("GET /log-settings", "signed-in", {
    summary: "Read what the logs take, and whether they can be written",
    query: nodeQuery,
    answer: logs,
  }),
  patchLogSettings: route("PATCH /log-settings", "server-admin", {
    summary: "Change what the logs take, at once",
    body: mergePatchOf(logSettingsInput),
    answer: logs,
  }),
};

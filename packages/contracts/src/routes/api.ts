import { accessRoutes } from "./access-routes.ts";
import { alertRoutes } from "./alert-routes.ts";
import { clientRoutes } from "./client-routes.ts";
import { exportImportRoutes } from "./export-import-routes.ts";
import { failureRoutes } from "./failure-routes.ts";
import { logRoutes } from "./log-routes.ts";
import { overflowRoutes } from "./overflow-routes.ts";
import { queueRoutes } from "./queue-routes.ts";
import { replayLogRoutes } from "./replay-log-routes.ts";
import type { Route } from "./route.ts";
import { sourceRoutes } from "./source-routes.ts";
import { workspaceRoutes } from "./workspace-routes.ts";

export type Api = typeof accessRoutes &
  typeof workspaceRoutes &
  typeof queueRoutes &
  typeof exportImportRoutes &
  typeof failureRoutes &
  typeof overflowRoutes &
  typeof replayLogRoutes &
  typeof alertRoutes &
  typeof sourceRoutes &
  typeof clientRoutes &
  typeof logRoutes;

/** Every route below `/api/v1`. Its schemas, its grant and its OpenAPI entry all come from here. */
export const api: Api = {
  ...accessRoutes,
  ...workspaceRoutes,
  ...queueRoutes,
  // Before `/failures/{id}`, which would take their paths.
  ...exportImportRoutes,
  ...failureRoutes,
  ...overflowRoutes,
  ...replayLogRoutes,
  ...alertRoutes,
  ...sourceRoutes,
  ...clientRoutes,
  ...logRoutes,
};

/** The headings of the API reference, in its order. */
export const ROUTE_GROUPS: Readonly<Record<string, Record<string, Route>>> = {
  "Queues and messages": queueRoutes,
  "Failed messages": failureRoutes,
  "Export and import": exportImportRoutes,
  Overflow: overflowRoutes,
  "Replay log": replayLogRoutes,
  "Workspaces and jobs": workspaceRoutes,
  Sources: sourceRoutes,
  Alerts: alertRoutes,
  Clients: clientRoutes,
  "Logs and nodes": logRoutes,
  Access: accessRoutes,
};

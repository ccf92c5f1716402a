import { type Api, api, Refusal, type Route } from "@respool/contracts";
import express, { type Router } from "express";
import type { HttpOptions } from "../options.ts";
import { accessHandlers } from "./access-handlers.ts";
import { alertHandlers } from "./alert-handlers.ts";
import { clientHandlers } from "./client-handlers.ts";
import { exportImportHandlers } from "./export-import-handlers.ts";
import { failureHandlers } from "./failure-handlers.ts";
import type { Handlers } from "./handler.ts";
import { logHandlers } from "./log-handlers.ts";
import { overflowHandlers } from "./overflow-handlers.ts";
import { queueHandlers } from "./queue-handlers.ts";
import { replayLogHandlers } from "./replay-log-handlers.ts";
import { serveRoute } from "./serve-route.ts";
import { sourceHandlers } from "./source-handlers.ts";
import { workspaceHandlers } from "./workspace-handlers.ts";

const handlers: Handlers<Api> = {
  ...accessHandlers,
  ...workspaceHandlers,
  ...queueHandlers,
  ...exportImportHandlers,
  ...failureHandlers,
  ...overflowHandlers,
  ...replayLogHandlers,
  ...alertHandlers,
  ...sourceHandlers,
  ...clientHandlers,
  ...logHandlers,
};

function expressPath(path: string): string {
  return path.replace(/\{(\w+)\}/g, (_, name) => (name === "topic" ? "{*topic}" : `:${name}`));
}

export function apiRouter(options: HttpOptions): Router {
  // Strict, as a slash at the end of a topic is a level.
  const router = express.Router({ caseSensitive: true, strict: true });
  const routes = Object.entries(api) as [keyof Api, Route][];
  router.use((_request, response, next) => {
    response.set("Cache-Control", "no-store");
    next();
  });
  for (const [name, route] of routes) {
    const method = route.method.toLowerCase() as Lowercase<Route["method"]>;
    router[method](expressPath(route.path), serveRoute(name, route, handlers[name], options));
  }
  for (const path of new Set(routes.map(([, route]) => route.path))) {
    const allowed = routes.flatMap(([, route]) => (route.path === path ? route.method : [])).join(", ");
    router.all(expressPath(path), (request, response) => {
      response.set("Allow", allowed);
      throw new Refusal("method-not-allowed", `This address takes ${allowed}, and not ${request.method}.`);
    });
  }
  return router;
}

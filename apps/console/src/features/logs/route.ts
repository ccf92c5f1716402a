import { OVERFLOW_WHYS } from "@respool/contracts";
import { lazyRouteComponent } from "@tanstack/react-router";
import * as z from "zod/mini";
import { logSettingsQuery, nodesQuery } from "../../shared/queries.ts";
import { param, prefetch, screenRoute, textParam } from "../../shared/route.ts";
import { auditQuery, overflowPageQuery, overflowSummaryQuery } from "./queries.ts";

export const logsRoute = screenRoute({
  search: z.object({
    tab: param(z.enum(["events", "delivery", "sync", "nodes", "overflow", "audit", "settings"])),
    cursor: textParam,
    node: textParam,
    message: textParam,
    queue: textParam,
    why: param(z.enum(OVERFLOW_WHYS)),
    part: param(z.enum(["reason", "payload", "timeline"])),
    level: param(z.enum(["info", "warn"])),
    actor: textParam,
    action: textParam,
    q: textParam,
    from: textParam,
    before: textParam,
  }),
  load: ({ workspace }, search) => {
    const { tab, queue, why, cursor } = search;
    // What the other tabs ask for depends on which nodes there are.
    void prefetch(nodesQuery());
    if (tab === "audit") void prefetch(auditQuery(workspace, search));
    if (tab === "settings") void prefetch(logSettingsQuery());
    if (tab === "overflow") {
      void prefetch(overflowSummaryQuery(workspace, { queue, why }));
      void prefetch(overflowPageQuery(workspace, { queue, why }, cursor));
    }
  },
  component: lazyRouteComponent(() => import("./logs-screen.tsx"), "LogsScreen"),
});

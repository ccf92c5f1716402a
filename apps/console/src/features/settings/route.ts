import { lazyRouteComponent } from "@tanstack/react-router";
import * as z from "zod/mini";
import { alertsQuery, sourcesQuery } from "../../shared/queries.ts";
import { param, prefetch, screenRoute, textParam } from "../../shared/route.ts";
import { workspacePageQuery } from "./queries.ts";

export const settingsRoute = screenRoute({
  search: z.object({
    tab: param(z.enum(["expiry", "spool", "overflow", "sources", "alerts", "workspaces"])),
    cursor: textParam,
  }),
  load({ workspace }, { tab, cursor }) {
    if (tab === "sources") void prefetch(sourcesQuery(workspace));
    if (tab === "alerts") void prefetch(alertsQuery(workspace));
    if (tab === "workspaces") void prefetch(workspacePageQuery(cursor));
  },
  component: lazyRouteComponent(() => import("./settings-screen.tsx"), "SettingsScreen"),
});

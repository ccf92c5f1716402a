import { lazyRouteComponent } from "@tanstack/react-router";
import * as z from "zod/mini";
import { param, prefetch, screenRoute, textParam } from "../../shared/route.ts";
import { clientsQuery, profilesQuery } from "./queries.ts";

export const clientsRoute = screenRoute({
  search: z.object({
    tab: param(z.literal("profiles")),
    q: textParam,
    cursor: textParam,
    client: textParam,
    profile: textParam,
    view: param(z.literal("new")),
  }),
  load({ workspace }, { tab, q, cursor }) {
    void prefetch(clientsQuery(workspace, tab ? {} : { q, cursor }));
    if (tab) void prefetch(profilesQuery(workspace, cursor));
  },
  component: lazyRouteComponent(() => import("./clients-screen.tsx"), "ClientsScreen"),
});

import { lazyRouteComponent } from "@tanstack/react-router";
import * as z from "zod/mini";
import { param, prefetch, screenRoute, textParam } from "../../shared/route.ts";
import { PAGE_SIZE, tokensQuery, usersQuery } from "./queries.ts";

export const accessRoute = screenRoute({
  search: z.object({
    tab: param(z.enum(["users", "tokens", "grants"])),
    cursor: textParam,
    view: param(z.literal("new")),
  }),
  // Only a URL that names the tab: without one, it depends on the caller's grants.
  load(_, { tab, cursor }) {
    if (tab === "users") void prefetch(usersQuery({ cursor, limit: PAGE_SIZE }));
    if (tab === "tokens") void prefetch(tokensQuery({ cursor, limit: PAGE_SIZE }));
  },
  component: lazyRouteComponent(() => import("./access-screen.tsx"), "AccessScreen"),
});

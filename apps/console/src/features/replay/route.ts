import { lazyRouteComponent } from "@tanstack/react-router";
import * as z from "zod/mini";
import { jobsQuery } from "../../shared/queries.ts";
import { param, prefetch, screenRoute, textParam } from "../../shared/route.ts";
import { rangeParam } from "../../shared/stats/ranges.ts";
import { replaysQuery } from "./queries.ts";

export const replayRoute = screenRoute({
  search: z.object({
    tab: param(z.enum(["summary", "messages", "subscriptions", "settings", "stats"])),
    cursor: textParam,
    from: textParam,
    range: rangeParam,
  }),
  load: ({ workspace }, { tab = "summary", cursor }) =>
    tab === "summary" && prefetch(replaysQuery(workspace, cursor)),
  component: lazyRouteComponent(() => import("./replay-screen.tsx"), "ReplayScreen"),
});

export const trimRoute = screenRoute({
  search: z.object({ mode: param(z.literal("all")), before: textParam }),
  load: ({ workspace }) => prefetch(jobsQuery(workspace)),
  component: lazyRouteComponent(() => import("./trim-screen.tsx"), "TrimScreen"),
});

import { lazyRouteComponent } from "@tanstack/react-router";
import * as z from "zod/mini";
import { statsQuery } from "../../shared/queries.ts";
import { prefetch, screenRoute, textParam } from "../../shared/route.ts";
import { DEFAULT_RANGE, rangeParam } from "../../shared/stats/ranges.ts";
import { largestQueuesQuery } from "./queries.ts";

export const statsRoute = screenRoute({
  search: z.object({ range: rangeParam, queue: textParam }),
  load: ({ workspace }, { range = DEFAULT_RANGE, queue }) => {
    void prefetch(statsQuery(workspace, range, queue));
    if (!queue) void prefetch(largestQueuesQuery(workspace));
  },
  component: lazyRouteComponent(() => import("./stats-screen.tsx"), "StatsScreen"),
});

import { lazyRouteComponent } from "@tanstack/react-router";
import * as z from "zod/mini";
import { sourcesQuery, statsQuery } from "../../shared/queries.ts";
import { prefetch, screenRoute } from "../../shared/route.ts";
import { DEFAULT_RANGE, rangeParam } from "../../shared/stats/ranges.ts";
import { attentionQuery, largestCauseQuery } from "./queries.ts";

export const overviewRoute = screenRoute({
  search: z.object({ range: rangeParam }),
  load: ({ workspace }, { range = DEFAULT_RANGE }) => {
    void prefetch(attentionQuery(workspace));
    void prefetch(largestCauseQuery(workspace));
    void prefetch(sourcesQuery(workspace));
    void prefetch(statsQuery(workspace, range));
  },
  component: lazyRouteComponent(() => import("./overview-screen.tsx"), "OverviewScreen"),
});

import { lazyRouteComponent } from "@tanstack/react-router";
import * as z from "zod/mini";
import { screenRoute, textParam } from "../../shared/route.ts";

export const overviewRoute = screenRoute({
  search: z.object({ range: textParam }),
  load: () => undefined,
  component: lazyRouteComponent(() => import("./overview-screen.tsx"), "OverviewScreen"),
});

import { lazyRouteComponent } from "@tanstack/react-router";
import * as z from "zod/mini";
import { screenRoute, textParam } from "../../shared/route.ts";

export const accessRoute = screenRoute({
  search: z.object({ tab: textParam, cursor: textParam, view: textParam }),
  load: () => undefined,
  component: lazyRouteComponent(() => import("./access-screen.tsx"), "AccessScreen"),
});

import { lazyRouteComponent } from "@tanstack/react-router";
import * as z from "zod/mini";
import { screenRoute, textParam } from "../../shared/route.ts";

export const replayRoute = screenRoute({
  search: z.object({ tab: textParam, cursor: textParam, from: textParam, range: textParam }),
  load: () => undefined,
  component: lazyRouteComponent(() => import("./replay-screen.tsx"), "ReplayScreen"),
});

export const trimRoute = screenRoute({
  search: z.object({ mode: textParam, before: textParam }),
  load: () => undefined,
  component: lazyRouteComponent(() => import("./trim-screen.tsx"), "TrimScreen"),
});

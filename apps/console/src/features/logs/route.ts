import { lazyRouteComponent } from "@tanstack/react-router";
import * as z from "zod/mini";
import { screenRoute, textParam } from "../../shared/route.ts";

export const logsRoute = screenRoute({
  search: z.object({
    tab: textParam,
    cursor: textParam,
    node: textParam,
    message: textParam,
    queue: textParam,
    why: textParam,
    part: textParam,
    level: textParam,
    actor: textParam,
    action: textParam,
    q: textParam,
    from: textParam,
    before: textParam,
  }),
  load: () => undefined,
  component: lazyRouteComponent(() => import("./logs-screen.tsx"), "LogsScreen"),
});

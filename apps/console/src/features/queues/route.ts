import { lazyRouteComponent } from "@tanstack/react-router";
import * as z from "zod/mini";
import { screenRoute, textParam } from "../../shared/route.ts";

export const queuesRoute = screenRoute({
  search: z.object({
    tab: textParam,
    q: textParam,
    sort: textParam,
    order: textParam,
    cursor: textParam,
    view: textParam,
  }),
  load: () => undefined,
  component: lazyRouteComponent(() => import("./queues-screen.tsx"), "QueuesScreen"),
});

export const queueRoute = screenRoute({
  search: z.object({ tab: textParam, cursor: textParam, range: textParam, message: textParam }),
  load: (_params: { workspace: string; name: string }) => undefined,
  component: lazyRouteComponent(() => import("./queue-screen.tsx"), "QueueScreen"),
});

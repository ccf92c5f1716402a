import { lazyRouteComponent } from "@tanstack/react-router";
import * as z from "zod/mini";
import { screenRoute, textParam } from "../../shared/route.ts";

export const clientsRoute = screenRoute({
  search: z.object({
    tab: textParam,
    q: textParam,
    cursor: textParam,
    client: textParam,
    profile: textParam,
    view: textParam,
  }),
  load: () => undefined,
  component: lazyRouteComponent(() => import("./clients-screen.tsx"), "ClientsScreen"),
});

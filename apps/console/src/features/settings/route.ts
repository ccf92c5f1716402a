import { lazyRouteComponent } from "@tanstack/react-router";
import * as z from "zod/mini";
import { screenRoute, textParam } from "../../shared/route.ts";

export const settingsRoute = screenRoute({
  search: z.object({ tab: textParam, cursor: textParam }),
  load: () => undefined,
  component: lazyRouteComponent(() => import("./settings-screen.tsx"), "SettingsScreen"),
});

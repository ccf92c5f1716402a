import { lazyRouteComponent } from "@tanstack/react-router";
import * as z from "zod/mini";
import { queueQuery } from "../../shared/queries.ts";
import { param, prefetch, screenRoute, textParam } from "../../shared/route.ts";
import { rangeParam } from "../../shared/stats/ranges.ts";
import { anyEndpointQuery, consumersQuery, listViewOf, messagesQuery, queuePageQuery } from "./queries.ts";

export const queuesRoute = screenRoute({
  search: z.object({
    tab: param(z.literal("topic-endpoints")),
    q: textParam,
    sort: param(z.enum(["name", "waiting", "oldest", "consumers", "failed", "bytes", "replay"])),
    order: param(z.enum(["asc", "desc"])),
    cursor: textParam,
    view: param(z.literal("new")),
  }),
  load({ workspace }, search) {
    if (search.view === "new") return;
    void prefetch(queuePageQuery(workspace, listViewOf(search)));
    void prefetch(anyEndpointQuery(workspace));
  },
  component: lazyRouteComponent(() => import("./list/queues-screen.tsx"), "QueuesScreen"),
});

export const queueRoute = screenRoute({
  search: z.object({
    tab: param(
      z.enum([
        "summary",
        "messages",
        "subscriptions",
        "output",
        "consumers",
        "charts",
        "publish",
        "settings",
      ]),
    ),
    cursor: textParam,
    range: rangeParam,
    message: textParam,
  }),
  load({ workspace, name }: { workspace: string; name: string }, { tab, cursor }) {
    void prefetch(queueQuery(workspace, name));
    if (tab === "messages") void prefetch(messagesQuery(workspace, name, cursor));
    if (tab === "consumers") void prefetch(consumersQuery(workspace, name, cursor));
  },
  component: lazyRouteComponent(() => import("./queue-screen.tsx"), "QueueScreen"),
});

import * as z from "zod/mini";
import { causesQuery } from "../../shared/queries.ts";
import { param, prefetch, screenRoute, textParam } from "../../shared/route.ts";
import { FailedScreen } from "./failed-screen.tsx";
import { FIRST_CAUSES, failurePageQuery } from "./queries.ts";

export const failedRoute = screenRoute({
  search: z.object({
    view: param(z.enum(["all", "sent"])),
    queue: textParam,
    cause: textParam,
    value: textParam,
    q: textParam,
    from: textParam,
    before: textParam,
    cursor: textParam,
    message: textParam,
    tab: param(z.enum(["error", "payload", "timeline", "trace"])),
  }),
  // Left to the components, each call would wait for the last one's answer to be drawn, which is slow on a phone.
  load: async ({ workspace }, { queue, cause, ...rest }) => {
    const causes = prefetch(causesQuery(workspace, FIRST_CAUSES, queue));
    if (Object.values(rest).some(Boolean)) return;
    const shown = cause ?? (await causes)?.items[0]?.id;
    if (shown)
      void prefetch(failurePageQuery(workspace, { cause: shown, includeOverflow: true, cursor: undefined }));
  },
  // An alert leads here, often on a phone. Loaded on demand, its twenty files would cost four more round trips.
  component: FailedScreen,
});

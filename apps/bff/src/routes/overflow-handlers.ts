import type { overflowRoutes } from "@respool/contracts";
import { authorise } from "@respool/core";
import type { Handlers } from "./handler.ts";
import { jsonLines } from "./handler.ts";

export const overflowHandlers: Handlers<typeof overflowRoutes> = {
  listOverflow: ({ workspace, query }) => workspace.overflow.list(query),
  summariseOverflow: ({ workspace, query }) => workspace.overflow.summary(query),
  exportOverflow: async ({ workspace, query, actor }) => ({
    content: jsonLines(await workspace.exports.overflow(query, actor)),
    fileName: "overflow.jsonl",
  }),
  resubmitOverflow: ({ workspace, body, actor }) => workspace.overflow.resubmit(body, actor),
  discardOverflow: ({ workspace, body, actor }) => workspace.overflow.discard(body.ids, actor),
  resubmitAllOverflow: ({ workspace, body, actor }) => workspace.overflow.resubmitAll(body, actor),
  discardAllOverflow: ({ workspace, body, actor }) => workspace.overflow.discardAll(body, actor),
  getOverflowMessage: ({ workspace, params }) => workspace.overflow.get(params.id),
  getOverflowBody: async ({ workspace, params, query }) => ({
    content: (await workspace.overflow.body(params.id)).subarray(0, query.maxBytes),
    fileName: `${params.id}.bin`,
  }),
  bringBackCause({ workspace, params, body, caller }) {
    // Not `accessByField`, under which a body of this field alone would need no `durability:write`.
    if (body.raiseLimitTo !== undefined) authorise(caller, workspace.name, "config:write");
    return workspace.causes.bringBack(params.id, body, caller.name);
  },
};

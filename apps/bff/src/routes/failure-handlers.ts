import type { failureRoutes } from "@respool/contracts";
import type { Handlers } from "./handler.ts";
import { jsonLines } from "./handler.ts";

export const failureHandlers: Handlers<typeof failureRoutes> = {
  listCauses: ({ workspace, query }) => workspace.causes.list(query),
  getCause: ({ workspace, params }) => workspace.causes.get(params.id),
  getCauseBreakdown: ({ workspace, params, query }) => workspace.causes.breakdown(params.id, query),
  handOverCause: ({ workspace, params, body, actor }) => workspace.causes.handOver(params.id, body, actor),
  testCause: ({ workspace, params, body, actor }) => workspace.causes.test(params.id, body, actor),
  replayCause: ({ workspace, params, body, actor }) => workspace.causes.replay(params.id, body, actor),
  discardCause: ({ workspace, params, body, actor }) => workspace.causes.discard(params.id, body, actor),
  exportCause: async ({ workspace, params, query, actor }) => ({
    content: jsonLines(await workspace.exports.cause(params.id, query, actor)),
    fileName: `failures-${params.id}.jsonl`,
  }),
  listFailures: ({ workspace, query }) => workspace.failures.list(query),
  searchFailures: ({ workspace, query }) => workspace.matches.search(query),
  replayMatches: ({ workspace, body, actor }) => workspace.matches.replay(body, actor),
  discardMatches: ({ workspace, body, actor }) => workspace.matches.discard(body, actor),
  replayFailures: ({ workspace, body, actor }) => workspace.failures.replay(body, actor),
  discardFailures: ({ workspace, body, actor }) => workspace.failures.discard(body.ids, actor),
  getFailure: ({ workspace, params }) => workspace.failures.get(params.id),
  editFailure: ({ workspace, params, body, actor }) => workspace.failures.edit(params.id, body, actor),
  getFailureOriginal: async ({ workspace, params, query }) => ({
    content: (await workspace.failures.original(params.id)).subarray(0, query.maxBytes),
    fileName: `${params.id}-original.bin`,
  }),
  getFailureBody: async ({ workspace, params, query }) => ({
    content: (await workspace.failures.body(params.id)).subarray(0, query.maxBytes),
    fileName: `${params.id}.bin`,
  }),
};

import type { replayLogRoutes } from "@respool/contracts";
import { callerGone, createOrReplace, type Handlers } from "./handler.ts";

export const replayLogHandlers: Handlers<typeof replayLogRoutes> = {
  async putReplayLog({ workspace, body, actor, ...call }) {
    await createOrReplace(call, (options) => workspace.replayLog.put(body, actor, options));
    return workspace.replayLog.get();
  },
  getReplayLog: ({ workspace }) => workspace.replayLog.get(),
  async patchReplayLog({ workspace, body, actor }) {
    await workspace.replayLog.patch(body, actor);
    return workspace.replayLog.get();
  },
  deleteReplayLog: ({ workspace, actor }) => workspace.replayLog.delete(actor),
  listLoggedMessages: ({ workspace, query }) => workspace.replayLog.messages(query),
  getLogHistogram: ({ workspace }) => workspace.replayLog.histogram(),
  previewTrim: ({ workspace, body }) => workspace.replayLog.previewTrim(body),
  trimReplayLog: ({ workspace, body, actor }) => workspace.replayLog.trim(body, actor),

  async previewLogReplay({ workspace, params, body, response, checkAccess }) {
    const preview = await workspace.logReplays.preview(params.name, body, callerGone(response));
    checkAccess();
    return preview;
  },
  async startLogReplay({ workspace, params, body, actor }) {
    await workspace.logReplays.start(params.name, body, actor);
    return workspace.queues.get(params.name);
  },
  async cancelLogReplay({ workspace, params, actor }) {
    await workspace.logReplays.cancel(params.name, actor);
    return workspace.queues.get(params.name);
  },
};

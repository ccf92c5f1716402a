import {
  type Api,
  type DiscardScope,
  isReplayingLog,
  LOG_REPLAYS_QUERY,
  messagesIn,
  queuesQuery,
  RECENT_JOBS_QUERY,
  Refusal,
  type RouteWithSeen,
  replaysOver,
  type Seen,
} from "@respool/contracts";
import type { Workspace } from "@respool/runtime";
import type { Call } from "./handler.ts";

async function replaysIn(workspace: Workspace, scope: DiscardScope): Promise<Seen> {
  return { replays: replaysOver(scope, (await workspace.jobs.list(RECENT_JOBS_QUERY)).items).length };
}

function isMissing(error: unknown): boolean {
  return error instanceof Refusal && error.code === "not-found";
}

/** A PUT would create it again. */
function stillThere(reading: Promise<Seen>): Promise<Seen> {
  return reading.catch((error: unknown) => {
    if (!isMissing(error)) throw error;
    throw new Refusal("changed-meanwhile", "Someone deleted this meanwhile, so nothing was saved.");
  });
}

/** What `seen` is compared with. It holds nothing that the caller could not read, as a refusal quotes it. */
export const currentState: { [Name in RouteWithSeen]: (call: Call<Api[Name]>) => Promise<Seen> } = {
  patchWorkspace: ({ workspace }) => workspace.describe(),
  putQueue: ({ workspace, params }) => stillThere(workspace.queues.get(params.name)),
  patchQueue: ({ workspace, params }) => workspace.queues.get(params.name),
  deleteQueue: async ({ workspace, params }) => ({
    messages: messagesIn(await workspace.queues.get(params.name)),
  }),
  purgeQueue: async ({ workspace, params }) => ({
    replays: Number(isReplayingLog((await workspace.queues.get(params.name)).replay)),
  }),

  discardCause: ({ workspace, params }) => replaysIn(workspace, { cause: params.id }),
  discardMatches: ({ workspace, body }) => replaysIn(workspace, body),
  discardAllOverflow: ({ workspace }) => replaysIn(workspace, "overflow"),
  discardSent: ({ workspace }) => replaysIn(workspace, "sent"),

  patchReplayLog: ({ workspace }) => workspace.replayLog.get(),
  async deleteReplayLog({ workspace }) {
    const { items } = await workspace.queues.list(queuesQuery.parse(LOG_REPLAYS_QUERY));
    const replays = items.filter(({ replay }) => isReplayingLog(replay)).length;
    return { replays, messages: (await workspace.replayLog.get()).stats.messages };
  },
  trimReplayLog: async ({ workspace, body }) => ({
    replays: (await workspace.replayLog.previewTrim(body)).breaks.length,
  }),
  startLogReplay: async ({ workspace, params, body }) => ({
    messages: await workspace.logReplays.countDisplaced(params.name, body),
  }),
  cancelLogReplay: async ({ workspace, params }) => ({
    job: (await workspace.queues.get(params.name)).replay.job?.id ?? null,
  }),

  putSource: ({ workspace, params }) => stillThere(workspace.sources.get(params.name)),
  deleteSource: ({ workspace, params }) => workspace.sources.get(params.name),
  putWebhook: ({ workspace, params }) => stillThere(workspace.alerts.get(params.name)),
  deleteWebhook: ({ workspace, params }) => workspace.alerts.get(params.name),
  putClientProfile: ({ workspace, params }) => stillThere(workspace.profiles.get(params.name)),
  deleteClientProfile: ({ workspace, params }) => workspace.profiles.get(params.name),

  // A user of another workspace is hidden from the caller, and has no grants that they could see.
  patchUser: ({ broker, params, caller }) =>
    broker.users.get(params.name, caller).catch((error: unknown) => {
      if (!isMissing(error)) throw error;
      return { grants: {} };
    }),
  async deleteUser({ broker, params, caller }) {
    const { grants } = await broker.users.get(params.name, caller);
    return { grants, workspaces: Object.keys(grants) };
  },
  patchLogSettings: ({ broker }) => broker.reports.logs({}),
};

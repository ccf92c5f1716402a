import {
  type Caller,
  grantsOn,
  type Workspace as WorkspaceView,
  type workspaceRoutes,
} from "@respool/contracts";
import type { Workspace } from "@respool/runtime";
import { callerGone, createOrReplace, type Handlers } from "./handler.ts";

async function describe(workspace: Workspace, caller: Caller): Promise<WorkspaceView> {
  return { ...(await workspace.describe()), grants: grantsOn(caller.grants, workspace.name) };
}

export const workspaceHandlers: Handlers<typeof workspaceRoutes> = {
  listWorkspaces: ({ broker, caller, query }) => broker.workspaces.list(caller.grants, query),
  async putWorkspace({ broker, params, body, caller, ...call }) {
    const { workspaces } = broker;
    await createOrReplace(call, (options) => workspaces.put(params.workspace, body, caller.name, options));
    return describe(await workspaces.open(params.workspace), caller);
  },
  getWorkspace: ({ workspace, caller }) => describe(workspace, caller),
  async patchWorkspace({ workspace, body, caller }) {
    await workspace.patch(body, caller.name);
    return describe(workspace, caller);
  },
  awaitChange: ({ workspace, query, response }) =>
    workspace.awaitChange(query.after, query.waitMs, callerGone(response)),
  getStats: ({ workspace, query }) => workspace.stats.read(query),
  listJobs: ({ workspace, query }) => workspace.jobs.list(query),
  getJob: ({ workspace, params }) => workspace.jobs.get(params.id),
  cancelJob: ({ workspace, params, actor }) => workspace.jobs.cancel(params.id, actor),
  listAudit: ({ workspace, query }) => workspace.audit.list(query),
};

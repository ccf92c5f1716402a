import { z } from "zod";
import { auditEntry, auditQuery } from "../audit.ts";
import { id, pageOf, pageQuery } from "../fields.ts";
import { job } from "../job.ts";
import { LIMITS } from "../limits.ts";
import { mergePatchOf } from "../merge-patch.ts";
import { stats, statsQuery } from "../stats.ts";
import { workspace, workspaceChanges, workspaceInput, workspaceSummary } from "../workspace.ts";
import { route } from "./route.ts";

const changesQuery = z.strictObject({
  after: id.optional().describe("The revision last seen. Without it the answer comes at once."),
  waitMs: z.coerce.number<number>().int().min(0).max(LIMITS.waitMs).default(5_000),
});

export const workspaceRoutes = {
  listWorkspaces: route("GET /workspaces", "signed-in", {
    summary: "List the workspaces on which the caller has a grant",
    query: pageQuery,
    answer: pageOf(workspaceSummary),
  }),
  putWorkspace: route("PUT /workspaces/{workspace}", "server-admin", {
    summary: "Create a workspace, or replace its settings. An omitted `paused` is kept",
    body: workspaceInput.extend({ paused: z.boolean().optional() }),
    creates: true,
    answer: workspace,
  }),
  getWorkspace: route("GET /workspaces/{workspace}", "read", {
    summary: "Read a workspace's settings and counts",
    answer: workspace,
  }),
  patchWorkspace: route("PATCH /workspaces/{workspace}", "config:write", {
    summary: "Change a workspace's settings, or its emergency pause",
    accessByField: { paused: "durability:write" },
    body: mergePatchOf(workspaceInput),
    answer: workspace,
  }),
  awaitChange: route("GET /workspaces/{workspace}/changes", "read", {
    summary: "Wait until anything in the workspace changes, or `waitMs` has passed",
    query: changesQuery,
    answer: workspaceChanges,
  }),
  getStats: route("GET /workspaces/{workspace}/stats", "read", {
    summary: "Read the statistics of a workspace or a queue, over time",
    query: statsQuery,
    answer: stats,
  }),
  listJobs: route("GET /workspaces/{workspace}/jobs", "read", {
    summary: "List jobs, newest first",
    query: pageQuery,
    answer: pageOf(job),
  }),
  getJob: route("GET /workspaces/{workspace}/jobs/{id}", "read", {
    summary: "Read a job",
    answer: job,
  }),
  cancelJob: route("POST /workspaces/{workspace}/jobs/{id}/cancel", "durability:write", {
    summary: "End a job at once. What it has moved stays moved",
    answer: job,
  }),
  listAudit: route("GET /workspaces/{workspace}/audit", "read", {
    summary: "Read the audit trail, newest first. A filtered page can be short and still have a next",
    query: auditQuery,
    answer: pageOf(auditEntry),
  }),
};

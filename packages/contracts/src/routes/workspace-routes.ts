import { z } from "zod";
import { auditEntry, auditQuery } from "../audit.ts";
import { id, pageOf, pageQuery } from "../fields.ts";
import { job } from "../job.ts";
import { LIMITS } from "../limits.ts";
import { mergePatchOf } from "../merge-patch.ts";
import { stats, statsQuery } from "../stats.ts";
import { workspace, workspaceChanges, workspaceInput, workspaceSummary } from "../workspace.ts";
import type { Route } from "./route.ts";

const changesQuery = z.strictObject({
  after: id.optional().describe("The revision last seen. Without it the answer comes at once."),
  waitMs: z.coerce.number<number>().int().min(0).max(LIMITS.waitMs).default(5_000),
});

export const workspaceRoutes = {
  listWorkspaces: {
    method: "GET",
    path: "/workspaces",
    summary: "List the workspaces on which the caller has a grant",
    access: "signed-in",
    query: pageQuery,
    status: 200,
    answer: pageOf(workspaceSummary),
  },
  putWorkspace: {
    method: "PUT",
    path: "/workspaces/{workspace}",
    summary: "Create a workspace, or replace its settings. An omitted `paused` is kept",
    access: "server-admin",
    body: workspaceInput.extend({ paused: z.boolean().optional() }),
    status: 200,
    creates: true,
    answer: workspace,
  },
  getWorkspace: {
    method: "GET",
    path: "/workspaces/{workspace}",
    summary: "Read a workspace's settings and counts",
    access: "read",
    status: 200,
    answer: workspace,
  },
  patchWorkspace: {
    method: "PATCH",
    path: "/workspaces/{workspace}",
    summary: "Change a workspace's settings, or its emergency pause",
    access: "config:write",
    accessByField: { paused: "durability:write" },
    body: mergePatchOf(workspaceInput),
    status: 200,
    answer: workspace,
  },
  awaitChange: {
    method: "GET",
    path: "/workspaces/{workspace}/changes",
    summary: "Wait until anything in the workspace changes, or `waitMs` has passed",
    access: "read",
    query: changesQuery,
    status: 200,
    answer: workspaceChanges,
  },
  getStats: {
    method: "GET",
    path: "/workspaces/{workspace}/stats",
    summary: "Read the statistics of a workspace or a queue, over time",
    access: "read",
    query: statsQuery,
    status: 200,
    answer: stats,
  },
  listJobs: {
    method: "GET",
    path: "/workspaces/{workspace}/jobs",
    summary: "List jobs, newest first",
    access: "read",
    query: pageQuery,
    status: 200,
    answer: pageOf(job),
  },
  getJob: {
    method: "GET",
    path: "/workspaces/{workspace}/jobs/{id}",
    summary: "Read a job",
    access: "read",
    status: 200,
    answer: job,
  },
  cancelJob: {
    method: "POST",
    path: "/workspaces/{workspace}/jobs/{id}/cancel",
    summary: "End a job at once. What it has moved stays moved",
    access: "durability:write",
    status: 200,
    answer: job,
  },
  listAudit: {
    method: "GET",
    path: "/workspaces/{workspace}/audit",
    summary: "Read the audit trail, newest first. A filtered page can be short and still have a next",
    access: "read",
    query: auditQuery,
    status: 200,
    answer: pageOf(auditEntry),
  },
} as const satisfies Record<string, Route>;

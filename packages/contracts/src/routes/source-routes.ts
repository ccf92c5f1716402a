import { pageOf } from "../fields.ts";
import { sendAgainRequest, sentDiscardRequest, sentPage, sentQuery, sentResult } from "../sent.ts";
import { source, sourceInput, sourceTest } from "../source.ts";
import type { Route } from "./route.ts";

export const sourceRoutes = {
  listSources: {
    method: "GET",
    path: "/workspaces/{workspace}/sources",
    summary: "List the dead-letter queues of other brokers that are attached",
    access: "read",
    status: 200,
    answer: pageOf(source),
  },
  getSource: {
    method: "GET",
    path: "/workspaces/{workspace}/sources/{name}",
    summary: "Read a source",
    access: "read",
    status: 200,
    answer: source,
  },
  putSource: {
    method: "PUT",
    path: "/workspaces/{workspace}/sources/{name}",
    summary: "Attach a dead-letter queue and start to drain it, or replace a source's settings",
    access: "config:write",
    body: sourceInput,
    status: 200,
    creates: true,
    answer: source,
  },
  deleteSource: {
    method: "DELETE",
    path: "/workspaces/{workspace}/sources/{name}",
    summary: "Detach a source. Its failures stay",
    access: "config:write",
    status: 204,
  },
  testSource: {
    method: "POST",
    path: "/workspaces/{workspace}/sources/{name}/test",
    summary: "Try these settings without saving them or taking a message",
    access: "config:write",
    body: sourceInput,
    status: 200,
    answer: sourceTest,
  },
  listSent: {
    method: "GET",
    path: "/workspaces/{workspace}/sent",
    summary: "List the copies that are kept of what was replayed to other brokers, newest first",
    access: "read",
    query: sentQuery,
    status: 200,
    answer: sentPage,
  },
  sendAgain: {
    method: "POST",
    path: "/workspaces/{workspace}/sent/replay",
    summary: "Send copies to their origins again",
    access: "durability:write",
    body: sendAgainRequest,
    status: 200,
    answer: sentResult,
  },
  discardSent: {
    method: "POST",
    path: "/workspaces/{workspace}/sent/discard",
    summary: "Delete sent copies for good",
    access: "durability:write",
    body: sentDiscardRequest,
    status: 200,
    answer: sentResult,
  },
  getSentBody: {
    method: "GET",
    path: "/workspaces/{workspace}/sent/{id}/body",
    summary: "Download a sent copy's body",
    access: "read",
    status: 200,
    answer: "application/octet-stream",
  },
} as const satisfies Record<string, Route>;

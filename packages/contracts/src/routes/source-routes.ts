import { pageOf } from "../fields.ts";
import { job } from "../job.ts";
import {
  sendAgainRequest,
  sendAllAgainRequest,
  sentDiscardRequest,
  sentPage,
  sentQuery,
  sentResult,
} from "../sent.ts";
import { source, sourceInput, sourceTest } from "../source.ts";
import { route } from "./route.ts";

export const sourceRoutes = {
  listSources: route("GET /workspaces/{workspace}/sources", "read", {
    summary: "List the dead-letter queues of other brokers that are attached",
    answer: pageOf(source),
  }),
  getSource: route("GET /workspaces/{workspace}/sources/{name}", "read", {
    summary: "Read a source",
    answer: source,
  }),
  putSource: route("PUT /workspaces/{workspace}/sources/{name}", "config:write", {
    summary: "Attach a dead-letter queue and start to drain it, or replace a source's settings",
    body: sourceInput,
    creates: true,
    answer: source,
  }),
  deleteSource: route("DELETE /workspaces/{workspace}/sources/{name}", "config:write", {
    summary: "Detach a source. Its failures stay",
  }),
  testSource: route("POST /workspaces/{workspace}/sources/{name}/test", "config:write", {
    summary: "Try these settings without saving them or taking a message",
    body: sourceInput,
    answer: sourceTest,
  }),
  listSent: route("GET /workspaces/{workspace}/sent", "read", {
    summary: "List the copies that are kept of what was replayed to other brokers, newest first",
    query: sentQuery,
    answer: sentPage,
  }),
  sendAgain: route("POST /workspaces/{workspace}/sent/replay", "durability:write", {
    summary: "Send up to 100 copies to their origins again",
    body: sendAgainRequest,
    answer: sentResult,
  }),
  sendAllAgain: route("POST /workspaces/{workspace}/sent/replay-all", "durability:write", {
    summary: "Send all copies that the filters keep to their origins again, as a job",
    body: sendAllAgainRequest,
    status: 202,
    answer: job,
  }),
  discardSent: route("POST /workspaces/{workspace}/sent/discard", "durability:write", {
    summary: "Delete sent copies for good",
    body: sentDiscardRequest,
    answer: sentResult,
  }),
  getSentBody: route("GET /workspaces/{workspace}/sent/{id}/body", "read", {
    summary: "Download a sent copy's body",
    answer: "application/octet-stream",
  }),
};

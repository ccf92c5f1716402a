import { z } from "zod";
import {
  cause,
  causeBreakdown,
  causeDiscardRequest,
  causePage,
  causeReplayRequest,
  causesQuery,
  causeTestRequest,
  handoverRequest,
} from "../cause.ts";
import {
  bodyQuery,
  editRequest,
  editResult,
  failure,
  failureDetail,
  failuresQuery,
  failuresReplayRequest,
  selectionDiscardRequest,
  selectionResult,
} from "../failure.ts";
import {
  failureSearch,
  failureSearchQuery,
  matchesDiscardRequest,
  matchesReplayRequest,
} from "../failure-search.ts";
import { id, includeOverflow, pageOf } from "../fields.ts";
import { job } from "../job.ts";
import { route } from "./route.ts";

export const failureRoutes = {
  listCauses: route("GET /workspaces/{workspace}/causes", "read", {
    summary: "List the causes that are not empty, largest first",
    query: causesQuery,
    answer: causePage,
  }),
  getCause: route("GET /workspaces/{workspace}/causes/{id}", "read", {
    summary: "Read a cause, also an empty one",
    answer: cause,
  }),
  getCauseBreakdown: route("GET /workspaces/{workspace}/causes/{id}/breakdown", "read", {
    query: z.strictObject({ includeOverflow }),
    summary: "Count the cause's failures by time, and by the values in their errors",
    answer: causeBreakdown,
  }),
  handOverCause: route("PUT /workspaces/{workspace}/causes/{id}/handover", "durability:write", {
    summary: "Set the cause's owner and note",
    body: handoverRequest,
    answer: cause,
  }),
  testCause: route("POST /workspaces/{workspace}/causes/{id}/test", "durability:write", {
    summary: "Replay the cause's oldest failure alone",
    body: causeTestRequest,
    status: 202,
    answer: cause,
  }),
  replayCause: route("POST /workspaces/{workspace}/causes/{id}/replay", "durability:write", {
    summary: "Replay the cause's failures, as a job",
    body: causeReplayRequest,
    status: 202,
    answer: job,
  }),
  discardCause: route("POST /workspaces/{workspace}/causes/{id}/discard", "durability:write", {
    summary: "Delete the cause's failures for good, as a job",
    body: causeDiscardRequest,
    status: 202,
    answer: job,
  }),
  exportCause: route("GET /workspaces/{workspace}/causes/{id}/export", "read", {
    summary: "Download the cause's failures with their bodies, as JSON Lines",
    query: z.strictObject({ through: id.optional(), includeOverflow }),
    answer: "application/jsonl",
  }),
  listFailures: route("GET /workspaces/{workspace}/failures", "read", {
    summary: "List or search failures",
    query: failuresQuery,
    answer: pageOf(failure),
  }),
  searchFailures: route("GET /workspaces/{workspace}/failures/search", "read", {
    summary: "Count all failures that match, a stretch at a time, and list the first",
    query: failureSearchQuery,
    answer: failureSearch,
  }),
  replayMatches: route("POST /workspaces/{workspace}/failures/replay-all", "durability:write", {
    summary: "Replay all that a search found, as a job",
    body: matchesReplayRequest,
    status: 202,
    answer: job,
  }),
  discardMatches: route("POST /workspaces/{workspace}/failures/discard-all", "durability:write", {
    summary: "Delete all that a search found for good, as a job",
    body: matchesDiscardRequest,
    status: 202,
    answer: job,
  }),
  replayFailures: route("POST /workspaces/{workspace}/failures/replay", "durability:write", {
    summary: "Replay up to 100 failures",
    body: failuresReplayRequest,
    answer: selectionResult,
  }),
  discardFailures: route("POST /workspaces/{workspace}/failures/discard", "durability:write", {
    summary: "Delete up to 100 failures for good",
    body: selectionDiscardRequest,
    answer: selectionResult,
  }),
  getFailure: route("GET /workspaces/{workspace}/failures/{id}", "read", {
    summary: "Read a failure with its headers, timeline and trace",
    answer: failureDetail,
  }),
  editFailure: route("POST /workspaces/{workspace}/failures/{id}/edit", "durability:write", {
    summary: "Replay a failure with another payload",
    body: editRequest,
    large: true,
    answer: editResult,
  }),
  getFailureOriginal: route("GET /workspaces/{workspace}/failures/{id}/original", "read", {
    summary: "Download a failure's body as it was published, before any edit",
    query: bodyQuery,
    answer: "application/octet-stream",
  }),
  getFailureBody: route("GET /workspaces/{workspace}/failures/{id}/body", "read", {
    summary: "Download a failure's body",
    query: bodyQuery,
    answer: "application/octet-stream",
  }),
};

import { bodyQuery, selectionDiscardRequest, selectionReplayRequest, selectionResult } from "../failure.ts";
import { pageOf } from "../fields.ts";
import { job } from "../job.ts";
import {
  bringBackRequest,
  overflowDetail,
  overflowDiscardRequest,
  overflowExportQuery,
  overflowFilter,
  overflowItem,
  overflowQuery,
  overflowResubmitRequest,
  overflowSummary,
} from "../overflow.ts";
import { route } from "./route.ts";

export const overflowRoutes = {
  listOverflow: route("GET /workspaces/{workspace}/overflow", "read", {
    summary: "List the messages set aside in Overflow, newest first",
    query: overflowQuery,
    answer: pageOf(overflowItem),
  }),
  summariseOverflow: route("GET /workspaces/{workspace}/overflow/summary", "read", {
    summary: "Count what is in Overflow, by queue and by reason",
    query: overflowFilter,
    answer: overflowSummary,
  }),
  exportOverflow: route("GET /workspaces/{workspace}/overflow/export", "read", {
    summary: "Download the messages that match with their bodies, as JSON Lines",
    query: overflowExportQuery,
    answer: "application/jsonl",
  }),
  resubmitOverflow: route("POST /workspaces/{workspace}/overflow/resubmit", "durability:write", {
    summary: "Send up to 100 messages from Overflow to their queues",
    body: selectionReplayRequest,
    answer: selectionResult,
  }),
  discardOverflow: route("POST /workspaces/{workspace}/overflow/discard", "durability:write", {
    summary: "Delete up to 100 messages from Overflow for good",
    body: selectionDiscardRequest,
    answer: selectionResult,
  }),
  resubmitAllOverflow: route("POST /workspaces/{workspace}/overflow/resubmit-all", "durability:write", {
    summary: "Send the messages that match to their queues as room allows, as a job",
    body: overflowResubmitRequest,
    status: 202,
    answer: job,
  }),
  discardAllOverflow: route("POST /workspaces/{workspace}/overflow/discard-all", "durability:write", {
    summary: "Delete the messages that match for good, as a job",
    body: overflowDiscardRequest,
    status: 202,
    answer: job,
  }),
  getOverflowMessage: route("GET /workspaces/{workspace}/overflow/messages/{id}", "read", {
    summary: "Read a message in Overflow with its headers and timeline",
    answer: overflowDetail,
  }),
  getOverflowBody: route("GET /workspaces/{workspace}/overflow/messages/{id}/body", "read", {
    summary: "Download the body of a message in Overflow",
    query: bodyQuery,
    answer: "application/octet-stream",
  }),
  bringBackCause: route("POST /workspaces/{workspace}/causes/{id}/bring-back", "durability:write", {
    summary: "Move the cause's failures back from Overflow, as a job",
    body: bringBackRequest,
    status: 202,
    answer: job,
  }),
};

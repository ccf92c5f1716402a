import { pageOf } from "../fields.ts";
import { job } from "../job.ts";
import { mergePatchOf } from "../merge-patch.ts";
import { queue } from "../queue.ts";
import {
  loggedMessage,
  loggedMessagesQuery,
  logHistogram,
  logReplayPreview,
  logReplayRequest,
  replayLog,
  replayLogInput,
  trimPreview,
  trimRequest,
} from "../replay-log.ts";
import { route } from "./route.ts";

export const replayLogRoutes = {
  putReplayLog: route("PUT /workspaces/{workspace}/replay-log", "config:write", {
    summary: "Create the replay log, or replace its settings",
    body: replayLogInput,
    creates: true,
    answer: replayLog,
  }),
  getReplayLog: route("GET /workspaces/{workspace}/replay-log", "read", {
    summary: "Read the replay log's settings and counts",
    answer: replayLog,
  }),
  patchReplayLog: route("PATCH /workspaces/{workspace}/replay-log", "config:write", {
    summary: "Change the replay log's settings",
    body: mergePatchOf(replayLogInput),
    answer: replayLog,
  }),
  deleteReplayLog: route("DELETE /workspaces/{workspace}/replay-log", "config:write", {
    summary: "Delete the replay log with its messages. Queues keep their own copies",
  }),
  listLoggedMessages: route("GET /workspaces/{workspace}/replay-log/messages", "read", {
    summary: "List logged messages, oldest first",
    query: loggedMessagesQuery,
    answer: pageOf(loggedMessage),
  }),
  getLogHistogram: route("GET /workspaces/{workspace}/replay-log/histogram", "read", {
    summary: "Count what the log holds, by time",
    answer: logHistogram,
  }),
  previewTrim: route("POST /workspaces/{workspace}/replay-log/trim/preview", "read", {
    summary: "Say what a trim would remove, and which replays it would break",
    body: trimRequest,
    answer: trimPreview,
  }),
  trimReplayLog: route("POST /workspaces/{workspace}/replay-log/trim", "durability:write", {
    summary: "Remove the oldest logged messages, or all, as a job",
    body: trimRequest,
    status: 202,
    answer: job,
  }),
  previewLogReplay: route("POST /workspaces/{workspace}/queues/{name}/replay/preview", "read", {
    summary: "Say what a replay from the log would do",
    body: logReplayRequest,
    answer: logReplayPreview,
  }),
  startLogReplay: route("POST /workspaces/{workspace}/queues/{name}/replay", "durability:write", {
    summary: "Refill a queue from the replay log. Follow the queue's `replay`",
    body: logReplayRequest,
    status: 202,
    answer: queue,
  }),
  cancelLogReplay: route("DELETE /workspaces/{workspace}/queues/{name}/replay", "durability:write", {
    summary: "Cancel a queue's replay from the log",
    answer: queue,
  }),
};

import { z } from "zod";
import { selectionResult } from "../failure.ts";
import { id, pageOf, pageQuery, topic } from "../fields.ts";
import { job } from "../job.ts";
import { mergePatchOf } from "../merge-patch.ts";
import {
  browsedMessage,
  moveRequest,
  publishBatch,
  published,
  receivedMessage,
  receiveRequest,
  settleRequest,
} from "../message.ts";
import {
  attention,
  consumer,
  outputTest,
  purgeRequest,
  queue,
  queueInput,
  queuesQuery,
  topicMatch,
} from "../queue.ts";
import { route } from "./route.ts";

export const queueRoutes = {
  listQueues: route("GET /workspaces/{workspace}/queues", "read", {
    summary: "List queues and topic endpoints",
    query: queuesQuery,
    answer: pageOf(queue),
  }),
  putQueue: route("PUT /workspaces/{workspace}/queues/{name}", "config:write", {
    summary: "Create a queue, or replace its settings",
    body: queueInput,
    creates: true,
    answer: queue,
  }),
  getQueue: route("GET /workspaces/{workspace}/queues/{name}", "read", {
    summary: "Read a queue's settings and counts",
    answer: queue,
  }),
  patchQueue: route("PATCH /workspaces/{workspace}/queues/{name}", "config:write", {
    summary: "Change a queue's settings, or hold its delivery",
    accessByField: { outgoing: "durability:write" },
    body: mergePatchOf(queueInput),
    answer: queue,
  }),
  deleteQueue: route("DELETE /workspaces/{workspace}/queues/{name}", "config:write", {
    summary: "Delete a queue with its waiting messages. Its failures stay",
  }),
  publishToTopic: route("POST /workspaces/{workspace}/topics/{topic}", "messages:publish", {
    summary: "Publish one message to a topic",
    body: "message",
    status: 201,
    answer: published,
  }),
  publishToQueue: route("POST /workspaces/{workspace}/queues/{name}/messages", "messages:publish", {
    summary: "Publish one message to one queue",
    body: "message",
    status: 201,
    answer: published,
  }),
  publishBatch: route("POST /workspaces/{workspace}/messages", "messages:publish", {
    summary: "Publish up to 1,000 messages, all or none",
    body: publishBatch,
    large: true,
    status: 201,
    answer: z.object({ items: z.array(published) }),
  }),
  receive: route("POST /workspaces/{workspace}/queues/{name}/receive", "messages:consume", {
    summary: "Take messages, to be settled within the queue's `ackTimeoutMs`",
    body: receiveRequest,
    answer: z.object({ items: z.array(receivedMessage) }),
  }),
  settle: route("POST /workspaces/{workspace}/queues/{name}/settle", "messages:consume", {
    summary: "Acknowledge, extend or fail received messages",
    body: settleRequest,
    large: true,
    answer: z.object({ stale: z.array(id).describe("Receipts that settled nothing.") }),
  }),
  browse: route("GET /workspaces/{workspace}/queues/{name}/messages", "read", {
    summary: "Look at a queue's messages, in delivery order",
    query: pageQuery,
    answer: pageOf(browsedMessage),
  }),
  moveMessages: route("POST /workspaces/{workspace}/queues/{name}/move", "durability:write", {
    summary: "Move waiting messages to Failed messages, with the reason `moved`",
    body: moveRequest,
    answer: selectionResult,
  }),
  skipMessage: route("POST /workspaces/{workspace}/queues/{name}/skip", "durability:write", {
    summary: "Fail the message that holds a queue back, with the reason `skipped`",
    body: z.strictObject({
      id: id.optional().describe("The message as it was seen. Without it, the first."),
    }),
    answer: z.object({ id }),
  }),
  purgeQueue: route("POST /workspaces/{workspace}/queues/{name}/purge", "durability:write", {
    summary: "Delete a queue's waiting and in-flight messages for good, as a job",
    body: purgeRequest,
    status: 202,
    answer: job,
  }),
  applyExpiry: route("POST /workspaces/{workspace}/queues/{name}/apply-expiry", "durability:write", {
    summary: "Give the messages in a queue the deadlines of its present settings, as a job",
    status: 202,
    answer: job,
  }),
  matchTopic: route("GET /workspaces/{workspace}/queues/{name}/match", "read", {
    summary: "Say whether a queue's subscriptions take a topic",
    query: z.strictObject({ topic }),
    answer: topicMatch,
  }),
  listConsumers: route("GET /workspaces/{workspace}/queues/{name}/consumers", "read", {
    summary: "List who has received from a queue in the last 30 seconds",
    query: pageQuery,
    answer: pageOf(consumer),
  }),
  testOutput: route("POST /workspaces/{workspace}/queues/{name}/output/test", "config:write", {
    summary:
      "Send an HTTP output one made-up message, on the topic `$respool/test`, or check any other without sending",
    answer: outputTest,
  }),
  getAttention: route("GET /workspaces/{workspace}/attention", "read", {
    summary: "List the queues that need attention",
    answer: attention,
  }),
};

import type { BrowsedMessage, Consumer, Page, Queue, QueuesQuery, TopicMatch } from "@respool/contracts";
import { keepPreviousData } from "@tanstack/react-query";
import type { ApiQuery } from "../../api/query.ts";
import { apiQuery } from "../../api/query.ts";
import { request } from "../../api/request.ts";
import { queuesQuery } from "../../shared/queries.ts";

export interface ListView extends Pick<QueuesQuery, "sort" | "order" | "q" | "cursor"> {
  type: Queue["type"];
}

export function listViewOf({
  tab,
  sort = "name",
  order = "asc",
  q,
  cursor,
}: Partial<ListView> & { tab?: string }): ListView {
  return { type: tab ? "topic-endpoint" : "queue", sort, order, q, cursor };
}

/** `view` is what the page answers, which differs from the URL while the next one loads. */
export type QueuePage = Page<Queue> & { view: ListView };

export function queuePageQuery(workspace: string, view: ListView): ApiQuery<QueuePage> {
  const input = { params: { workspace }, query: { ...view, limit: 50, includeOverflow: true } };
  return {
    queryKey: ["queue page", input],
    queryFn: async ({ signal }) => ({
      ...(await request("GET /workspaces/{workspace}/queues", input, { signal })),
      view,
    }),
    meta: { dependsOn: ["queues", "clients", "time"] },
    placeholderData: keepPreviousData,
  };
}

export function anyEndpointQuery(workspace: string): ApiQuery<Page<Queue>> {
  return queuesQuery(workspace, { type: "topic-endpoint", limit: 1 });
}

/** `cursor` is what the page answers, which differs from the URL while the next page loads. */
export type MessagePage = Page<BrowsedMessage> & { cursor: string | undefined };

export function messagesQuery(workspace: string, name: string, cursor?: string): ApiQuery<MessagePage> {
  const input = { params: { workspace, name }, query: { cursor, limit: 25 } };
  return {
    queryKey: ["queue messages", input],
    queryFn: async ({ signal }) => ({
      ...(await request("GET /workspaces/{workspace}/queues/{name}/messages", input, { signal })),
      cursor,
    }),
    meta: { dependsOn: [{ queue: name }, "time"] },
    placeholderData: keepPreviousData,
  };
}

export function consumersQuery(workspace: string, name: string, cursor?: string): ApiQuery<Page<Consumer>> {
  const input = { params: { workspace, name }, query: { cursor, limit: 50 } };
  return {
    ...apiQuery("GET /workspaces/{workspace}/queues/{name}/consumers", input, [
      { queue: name },
      "clients",
      "time",
    ]),
    placeholderData: keepPreviousData,
  };
}

export function topicMatchQuery(workspace: string, name: string, topic: string): ApiQuery<TopicMatch> {
  const input = { params: { workspace, name }, query: { topic } };
  return {
    ...apiQuery("GET /workspaces/{workspace}/queues/{name}/match", input, [{ queue: name }]),
    enabled: topic !== "",
    placeholderData: keepPreviousData,
  };
}

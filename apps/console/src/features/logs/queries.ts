import {
  type AuditEntry,
  type AuditQuery,
  CHANGE_KINDS,
  type DeliveryTaskPage,
  EVENTS_KEPT,
  type EventPage,
  type LogEvent,
  type Logs,
  type OverflowDetail,
  type OverflowFilter,
  type OverflowItem,
  type OverflowSummary,
  type Page,
  type SyncTaskPage,
} from "@respool/contracts";
import { keepPreviousData } from "@tanstack/react-query";
import { type ApiQuery, apiQuery } from "../../api/query.ts";
import { request } from "../../api/request.ts";
import { boundIn } from "../../shared/address-time.ts";
import { askNodes, idsToAsk, type ListedNode } from "../../shared/nodes.ts";
import { isRunning } from "../../shared/queries.ts";
import { mergeSteps, type Step } from "./events/merge-steps.ts";

const PAGE_ROWS = 50;
const OVERFLOW_PAGE_ROWS = 20;

/** Which node to ask, of those that there are. */
export interface NodeChoice {
  nodes: readonly ListedNode[];
  /** For `?node=`. */
  id: string | undefined;
  canAsk: boolean;
}

interface EventFilter {
  messageId?: string;
  queue?: string;
  level?: Exclude<LogEvent["level"], "debug">;
  cursor?: string;
}

/** `filter` is what the page answers, which differs from the URL while the next one loads. */
export interface Events extends EventPage {
  items: Step[];
  filter: EventFilter;
  /** When several nodes were to be asked. */
  spread?: { answered: number; nodes: number };
}

/** A page of the chosen node's events, newest first, or all that any node keeps of one message, oldest first. */
export function eventsQuery(
  workspace: string,
  filter: EventFilter,
  { nodes, id, canAsk }: NodeChoice,
): ApiQuery<Events> {
  const params = { workspace };
  const isOneMessage = filter.messageId !== undefined;
  const ids = isOneMessage ? idsToAsk(nodes) : id === undefined ? [] : [id];
  const query = { ...filter, limit: isOneMessage ? EVENTS_KEPT : PAGE_ROWS };
  return {
    queryKey: ["events", params, query, ids],
    async queryFn({ signal }) {
      const pages = await askNodes(ids, (node) =>
        request("GET /workspaces/{workspace}/events", { params, query: { ...query, node } }, { signal }),
      );
      const [page] = pages;
      if (!isOneMessage) return { ...page, filter };
      const spread = nodes.length > 1 ? { answered: pages.length, nodes: nodes.length } : undefined;
      return { ...page, items: mergeSteps(pages), filter, spread };
    },
    meta: { dependsOn: [...CHANGE_KINDS, "poll"] },
    enabled: canAsk || (isOneMessage && nodes.length > 0),
    placeholderData: keepPreviousData,
  };
}

export function deliveryTasksQuery(
  workspace: string,
  cursor: string | undefined,
  { id: node, canAsk }: NodeChoice,
): ApiQuery<DeliveryTaskPage> {
  const input = { params: { workspace }, query: { node, cursor, limit: PAGE_ROWS } };
  const query = apiQuery("GET /workspaces/{workspace}/tasks/delivery", input, ["queues", "poll"]);
  return { ...query, enabled: canAsk, placeholderData: keepPreviousData };
}

export function syncTasksQuery(
  workspace: string,
  cursor: string | undefined,
  { id: node, canAsk }: NodeChoice,
): ApiQuery<SyncTaskPage> {
  const input = { params: { workspace }, query: { node, cursor, limit: PAGE_ROWS } };
  const query = apiQuery("GET /workspaces/{workspace}/tasks/sync", input, ["poll"]);
  return { ...query, enabled: canAsk, placeholderData: keepPreviousData };
}

export function nodeLogsQuery({ id: node, canAsk }: NodeChoice): ApiQuery<Logs> {
  const query = apiQuery("GET /log-settings", { query: { node } }, ["poll"]);
  return { ...query, enabled: canAsk, placeholderData: keepPreviousData };
}

type AuditSearch = Partial<Record<"actor" | "action" | "q" | "from" | "before" | "cursor", string>>;

/** `filter` is what the page answers, which differs from the URL while the next one loads. */
export type AuditPage = Page<AuditEntry> & { filter: Omit<AuditQuery, "limit">; isNarrowed: boolean };

export function auditQuery(
  workspace: string,
  { actor, action, q, from, before, cursor }: AuditSearch,
): ApiQuery<AuditPage> {
  const narrowing = { actor, action, target: q, from: boundIn(from), before: boundIn(before) };
  const filter = { ...narrowing, cursor };
  const input = { params: { workspace }, query: { ...filter, limit: PAGE_ROWS } };
  return {
    queryKey: ["audit", input],
    queryFn: async ({ signal }) => ({
      ...(await request("GET /workspaces/{workspace}/audit", input, { signal })),
      filter,
      isNarrowed: Object.values(narrowing).some(Boolean),
    }),
    // The count of a job's entry grows as the job goes on.
    meta: { dependsOn: ["audit", "jobs"] },
    placeholderData: keepPreviousData,
  };
}

export interface Summary extends OverflowSummary {
  /** What it answers, which differs from the URL while the next one loads. */
  filter: OverflowFilter;
}

export function overflowSummaryQuery(workspace: string, filter: OverflowFilter): ApiQuery<Summary> {
  const input = { params: { workspace }, query: filter };
  return {
    queryKey: ["overflow summary", input],
    queryFn: async ({ signal }) => ({
      ...(await request("GET /workspaces/{workspace}/overflow/summary", input, { signal })),
      filter,
    }),
    meta: {
      dependsOn: ["failures", "jobs", "time"],
      isInProgress: ({ jobs }: Summary) => jobs.some(isRunning),
    },
    placeholderData: keepPreviousData,
  };
}

export function overflowPageQuery(
  workspace: string,
  filter: OverflowFilter,
  cursor?: string,
): ApiQuery<Page<OverflowItem>> {
  const input = { params: { workspace }, query: { ...filter, cursor, limit: OVERFLOW_PAGE_ROWS } };
  const query = apiQuery("GET /workspaces/{workspace}/overflow", input, ["failures", "time"]);
  return { ...query, placeholderData: keepPreviousData };
}

export function overflowMessageQuery(workspace: string, id: string): ApiQuery<OverflowDetail> {
  const params = { workspace, id };
  return apiQuery("GET /workspaces/{workspace}/overflow/messages/{id}", { params }, ["failures", "time"]);
}

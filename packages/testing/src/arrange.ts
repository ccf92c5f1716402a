import { ok } from "node:assert";
import type { Api, Cause, Grants, Queue, ReceivedMessage, RouteBody } from "@respool/contracts";
import type { ApiClient } from "./clients/api-client.ts";

export interface QueueParams {
  name: string;
  workspace?: string;
}

let queues = 0;

export function only<Item>(items: readonly Item[]): Item {
  const [item] = items;
  ok(item !== undefined && items.length === 1, `Expected one item, and got ${items.length}`);
  return item;
}

/** A queue that no other test uses. */
export async function newQueue(api: ApiClient, body: RouteBody<Api["putQueue"]> = {}): Promise<QueueParams> {
  queues += 1;
  const params = { name: `queue-${queues}` };
  await api.call("putQueue", { params, body });
  return params;
}

export async function statsOf(api: ApiClient, params: QueueParams): Promise<Queue["stats"]> {
  return (await api.call("getQueue", { params })).stats;
}

export async function withGrants(api: ApiClient, grants: Grants): Promise<ApiClient> {
  return api.withToken((await api.call("createToken", { body: { name: "tester", grants } })).token);
}

export async function receiveAll(api: ApiClient, params: QueueParams): Promise<ReceivedMessage[]> {
  return (await api.call("receive", { params, body: { max: 1_000 } })).items;
}

export async function causeOf(api: ApiClient, { name, workspace = "default" }: QueueParams): Promise<Cause> {
  return only((await api.call("listCauses", { params: { workspace }, query: { queue: name } })).items);
}

/** Refuses up to 1,000 waiting messages, as a consumer would. */
export async function failWaiting(api: ApiClient, params: QueueParams, error = "no good"): Promise<Cause> {
  const received = await receiveAll(api, params);
  const fail = received.map(({ receipt }) => ({ receipt, error, errorClass: "permanent" as const }));
  await api.call("settle", { params, body: { fail } });
  return causeOf(api, params);
}

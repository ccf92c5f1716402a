import type { Client, ClientProfile, Page } from "@respool/contracts";
import { keepPreviousData } from "@tanstack/react-query";
import type { ApiQuery } from "../../api/query.ts";
import { apiQuery } from "../../api/query.ts";
import { request } from "../../api/request.ts";

const PAGE_SIZE = 50;

export interface ClientFilter {
  q?: string;
  cursor?: string;
}

/** `filter` is what the page answers, which differs from the URL while the next one loads. */
export type ClientPage = Page<Client> & { total: number; filter: ClientFilter };

export function clientsQuery(workspace: string, filter: ClientFilter): ApiQuery<ClientPage> {
  const input = { params: { workspace }, query: { ...filter, limit: PAGE_SIZE } };
  return {
    queryKey: ["clients", input],
    queryFn: async ({ signal }) => ({
      ...(await request("GET /workspaces/{workspace}/clients", input, { signal })),
      filter,
    }),
    meta: { dependsOn: ["clients", "time"] },
    placeholderData: keepPreviousData,
  };
}

export function clientQuery(workspace: string, id: string): ApiQuery<Client> {
  return apiQuery("GET /workspaces/{workspace}/clients/{id}", { params: { workspace, id } }, [
    "clients",
    "time",
  ]);
}

export function profilesQuery(workspace: string, cursor: string | undefined): ApiQuery<Page<ClientProfile>> {
  const input = { params: { workspace }, query: { cursor, limit: PAGE_SIZE } };
  return {
    ...apiQuery("GET /workspaces/{workspace}/client-profiles", input, ["clients"]),
    placeholderData: keepPreviousData,
  };
}

export function profileQuery(workspace: string, name: string): ApiQuery<ClientProfile> {
  const params = { workspace, name };
  return apiQuery("GET /workspaces/{workspace}/client-profiles/{name}", { params }, ["clients"]);
}

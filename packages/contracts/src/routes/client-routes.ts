import { client, clientProfile, clientProfileInput, subscribeQuery } from "../client.ts";
import { count, pageOf, pageQuery, text } from "../fields.ts";
import type { Route } from "./route.ts";

const clientsQuery = pageQuery.extend({
  q: text.trim().max(200).optional().describe("Text in the client id, name, address or a subscription."),
});

export const clientRoutes = {
  subscribe: {
    method: "GET",
    path: "/workspaces/{workspace}/subscribe",
    summary: "Get the messages of a topic while connected, as server-sent events with one in each `data`",
    access: "messages:consume",
    query: subscribeQuery,
    status: 200,
    answer: "text/event-stream",
  },
  listClients: {
    method: "GET",
    path: "/workspaces/{workspace}/clients",
    summary: "List the connected clients, in the order in which they came",
    access: "read",
    query: clientsQuery,
    status: 200,
    answer: pageOf(client).extend({ total: count }),
  },
  getClient: {
    method: "GET",
    path: "/workspaces/{workspace}/clients/{id}",
    summary: "Read a connected client",
    access: "read",
    status: 200,
    answer: client,
  },
  disconnectClient: {
    method: "DELETE",
    path: "/workspaces/{workspace}/clients/{id}",
    summary: "Close a client's connection",
    access: "durability:write",
    status: 204,
  },
  listClientProfiles: {
    method: "GET",
    path: "/workspaces/{workspace}/client-profiles",
    summary: "List client profiles by name",
    access: "read",
    query: pageQuery,
    status: 200,
    answer: pageOf(clientProfile),
  },
  getClientProfile: {
    method: "GET",
    path: "/workspaces/{workspace}/client-profiles/{name}",
    summary: "Read a client profile",
    access: "read",
    status: 200,
    answer: clientProfile,
  },
  putClientProfile: {
    method: "PUT",
    path: "/workspaces/{workspace}/client-profiles/{name}",
    summary: "Create or replace a client profile. It holds for later connections",
    access: "config:write",
    body: clientProfileInput,
    status: 200,
    creates: true,
    answer: clientProfile,
  },
  deleteClientProfile: {
    method: "DELETE",
    path: "/workspaces/{workspace}/client-profiles/{name}",
    summary: "Delete a client profile",
    access: "config:write",
    status: 204,
  },
} as const satisfies Record<string, Route>;

import { client, clientProfile, clientProfileInput, subscribeQuery } from "../client.ts";
import { count, pageOf, pageQuery, text } from "../fields.ts";
import { route } from "./route.ts";

const clientsQuery = pageQuery.extend({
  q: text.trim().max(200).optional().describe("Text in the client id, name, address or a subscription."),
});

export const clientRoutes = {
  subscribe: route("GET /workspaces/{workspace}/subscribe", "messages:consume", {
    summary: "Get the messages of a topic while connected, as server-sent events with one in each `data`",
    query: subscribeQuery,
    answer: "text/event-stream",
  }),
  listClients: route("GET /workspaces/{workspace}/clients", "read", {
    summary: "List the connected clients, in the order in which they came",
    query: clientsQuery,
    answer: pageOf(client).extend({ total: count }),
  }),
  getClient: route("GET /workspaces/{workspace}/clients/{id}", "read", {
    summary: "Read a connected client",
    answer: client,
  }),
  disconnectClient: route("DELETE /workspaces/{workspace}/clients/{id}", "durability:write", {
    summary: "Close a client's connection",
  }),
  listClientProfiles: route("GET /workspaces/{workspace}/client-profiles", "read", {
    summary: "List client profiles by name",
    query: pageQuery,
    answer: pageOf(clientProfile),
  }),
  getClientProfile: route("GET /workspaces/{workspace}/client-profiles/{name}", "read", {
    summary: "Read a client profile",
    answer: clientProfile,
  }),
  putClientProfile: route("PUT /workspaces/{workspace}/client-profiles/{name}", "config:write", {
    summary: "Create or replace a client profile. It holds for later connections",
    body: clientProfileInput,
    creates: true,
    answer: clientProfile,
  }),
  deleteClientProfile: route("DELETE /workspaces/{workspace}/client-profiles/{name}", "config:write", {
    summary: "Delete a client profile",
  }),
};

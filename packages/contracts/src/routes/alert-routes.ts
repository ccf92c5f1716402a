import { alertSettings, snoozeRequest, webhook, webhookInput, webhookResult } from "../alert.ts";
import { route } from "./route.ts";

export const alertRoutes = {
  getAlerts: route("GET /workspaces/{workspace}/alerts", "read", {
    summary: "Read the webhooks that get alerts, and the causes that are snoozed",
    answer: alertSettings,
  }),
  putWebhook: route("PUT /workspaces/{workspace}/alerts/webhooks/{name}", "config:write", {
    summary: "Create or replace a webhook",
    body: webhookInput,
    creates: true,
    answer: webhook,
  }),
  deleteWebhook: route("DELETE /workspaces/{workspace}/alerts/webhooks/{name}", "config:write", {
    summary: "Delete a webhook, and the alerts that wait for it",
  }),
  testWebhook: route("POST /workspaces/{workspace}/alerts/webhooks/{name}/test", "config:write", {
    summary: "Send a test alert, and say what came of it",
    answer: webhookResult,
  }),
  snoozeWebhook: route("PUT /workspaces/{workspace}/alerts/webhooks/{name}/snooze", "durability:write", {
    summary: "Send a webhook nothing until a time",
    body: snoozeRequest,
  }),
  wakeWebhook: route("DELETE /workspaces/{workspace}/alerts/webhooks/{name}/snooze", "durability:write", {
    summary: "End a webhook's snooze",
  }),
  snoozeCause: route("PUT /workspaces/{workspace}/causes/{id}/snooze", "durability:write", {
    summary: "Raise no alert for a cause until a time",
    body: snoozeRequest,
  }),
  wakeCause: route("DELETE /workspaces/{workspace}/causes/{id}/snooze", "durability:write", {
    summary: "End a cause's snooze",
  }),
};

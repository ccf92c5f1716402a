import type { alertRoutes } from "@respool/contracts";
import type { Handlers } from "./handler.ts";
import { createOrReplace } from "./handler.ts";

export const alertHandlers: Handlers<typeof alertRoutes> = {
  getAlerts: ({ workspace }) => workspace.alerts.settings(),
  async putWebhook({ workspace, params, body, actor, ...call }) {
    await createOrReplace(call, (options) => workspace.alerts.put(params.name, body, actor, options));
    return workspace.alerts.get(params.name);
  },
  deleteWebhook: ({ workspace, params, actor }) => workspace.alerts.delete(params.name, actor),
  testWebhook: ({ workspace, params, actor }) => workspace.alerts.test(params.name, actor),
  snoozeWebhook: ({ workspace, params, body, actor }) => workspace.alerts.snooze(params.name, body, actor),
  wakeWebhook: ({ workspace, params, actor }) => workspace.alerts.snooze(params.name, null, actor),
  snoozeCause: ({ workspace, params, body, actor }) => workspace.alerts.snoozeCause(params.id, body, actor),
  wakeCause: ({ workspace, params, actor }) => workspace.alerts.snoozeCause(params.id, null, actor),
};

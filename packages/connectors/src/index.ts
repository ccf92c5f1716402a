export { createWebhooks } from "./alerts/webhook-sender.ts";
export { createOutputs } from "./create-outputs.ts";
export { proxiedFetch } from "./http/proxy.ts";
export { createSources } from "./sources/create-sources.ts";

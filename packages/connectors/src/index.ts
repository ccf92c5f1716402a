export { createWebhooks } from "./alerts/create-webhooks.ts";
export { createOutputs } from "./create-outputs.ts";
export { proxiedFetch } from "./http/proxy.ts";
export { createSources } from "./sources/create-sources.ts";

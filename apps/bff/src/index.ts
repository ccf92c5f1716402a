export { type HttpListener, listen } from "./listen.ts";
export type { DemoControl, HttpOptions, SingleSignOnSettings } from "./options.ts";

export type { Cause, Endpoint, Failure, Job, Published, Queue, Workspace } from "@respool/contracts";
export { ApiError } from "@respool/contracts";
export type { ConsumeOptions, Consumer, Handler } from "./consumer.ts";
export type { CallInput, ClientOptions } from "./http-client.ts";
export { type Message, type Outgoing, PermanentError } from "./messages.ts";
export { Respool } from "./respool.ts";

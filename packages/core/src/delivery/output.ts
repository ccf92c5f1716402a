import { defaultOutputName, type OutputInput } from "@respool/contracts";
import type { HeaderPairs, NativeEnvelope } from "../spool/message.ts";

type Stored<Type extends OutputInput["type"], Secrets> = Omit<
  Extract<OutputInput, { type: Type }>,
  keyof Secrets | "name" | "down" | "slowed" | "headerNames" | "hasSecret" | "hasPassword"
> &
  Secrets & {
    /** Null follows the default name. */
    name: string | null;
  };

export type HttpSettings = Stored<"http", { headers: Record<string, string>; secret: string | null }>;
export type PostgresSettings = Stored<"postgres", { password: string | null }>;
export type MqttSettings = Stored<"mqtt", { password: string | null }>;
export type SourceOutputSettings = Stored<"source", unknown>;

export type UrlOutputSettings = HttpSettings | PostgresSettings | MqttSettings;

/** An output as it is stored, secrets included. */
export type OutputSettings = UrlOutputSettings | SourceOutputSettings;

export interface OutgoingMessage {
  id: string;
  topic: string;
  contentType: string | null;
  headers: HeaderPairs;
  traceparent: string | null;
  body: Buffer;
  publishedAt: number;
  attempt: number;
  replayed: boolean;
  idempotencyKey: string;
  /** An earlier send with this key got no answer. */
  wasUnanswered: boolean;
  /** Only for a source's output. `envelope` is null unless the message was drained from a broker. */
  toSource?: { envelope: NativeEnvelope | null; replayMark: string };
}

/** No `error` may hold a secret of the output, even where the destination echoes it. */
export type OutputAnswer =
  | { kind: "delivered" }
  | { kind: "permanent"; reason: "refused" | "too-large" | "permission-lost"; error: string }
  /** The destination asks for less. */
  | { kind: "throttled"; error: string; retryAfterMs: number | null }
  /**
   * `provoked`: the destination is up, and hung up on this very message.
   * `oversized`: it has also taken only far smaller ones, so the fault is the message's.
   */
  | ({ kind: "transient"; provoked?: boolean; oversized?: boolean } & PassingFault)
  | ({ kind: "unreachable" } & PassingFault);

interface PassingFault {
  error: string;
  retryAfterMs: number | null;
  /** The destination may have acted on the message all the same. */
  unanswered?: boolean;
}

export type BadAnswer = Exclude<OutputAnswer, { kind: "delivered" }>;

export interface Output {
  /** Never rejects, and resolves within the output's `timeoutMs`. */
  send(message: OutgoingMessage): Promise<OutputAnswer>;
  /** Tries the destination and leaves nothing there. Without it, a test sends a made-up message. */
  check?(): Promise<OutputAnswer>;
  /** Ends the sends that are under way, which then resolve as `unreachable`. */
  close(): Promise<void>;
}

export interface OutputFactory {
  /** Why these settings can never deliver, as far as that shows without the network; or null. */
  validateUrl(settings: { url: string }): string | null;
  open(settings: UrlOutputSettings, queue: { inOrder: boolean }): Output;
}

/** An output ends each send by its own timeout. The lease is for a process that died, and lasts longer. */
export function outputLeaseMs({ timeoutMs }: OutputSettings): number {
  return timeoutMs + 30_000;
}

export function outputName(settings: OutputSettings): string {
  return settings.name ?? defaultOutputName(settings);
}

export function withoutSecrets(settings: OutputSettings): OutputSettings {
  if (settings.type === "source") return settings;
  return settings.type === "http"
    ? { ...settings, headers: {}, secret: null }
    : { ...settings, password: null };
}

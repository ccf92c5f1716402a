import type { AlertKind, Webhook } from "@respool/contracts";
import type { OutputAnswer } from "../delivery/output.ts";

/** What a rule has to say. It holds neither a payload, nor an error as it came, which may quote one. */
export interface Finding {
  type:
    | "cause.new"
    | "cause.growing"
    | "causes.many"
    | "output.down"
    | "output.up"
    | "space.filling"
    | "space.freed"
    | "messages.dropped"
    | "failures.deleting"
    | "test";
  title: string;
  text: string;
  /** The screen to look at, below the workspace's address. */
  screen: string;
  data: Record<string, unknown>;
}

export interface Raised extends Finding {
  /** The same on each attempt. */
  id: string;
  at: string;
  workspace: string;
}

export interface Alert extends Omit<Raised, "screen"> {
  link: string | null;
}

export interface WebhookSettings {
  url: string;
  format: Webhook["format"];
  kinds: AlertKind[];
}

export interface WebhookSender {
  /** Why nothing can be sent there, as far as that shows without the network; or null. */
  objection(url: string): string | null;
  /** Never rejects, and resolves within `SEND_TIMEOUT_MS`. No error holds more of the URL than its host. */
  send(to: WebhookSettings, alert: Alert, stop?: AbortSignal): Promise<OutputAnswer>;
}

export const SEND_TIMEOUT_MS = 10_000;

export function withLink({ screen, ...alert }: Raised, consoleAddress: string | null): Alert {
  return {
    ...alert,
    link: consoleAddress && `${consoleAddress}w/${encodeURIComponent(alert.workspace)}/${screen}`,
  };
}

import type { AlertKind, Webhook } from "@respool/contracts";

/** What a rule has to say. Outside `worded`, it holds nothing of a payload, and of an error only the code. */
export interface Finding {
  type:
    | "cause.new"
    | "cause.growing"
    | "causes.many"
    | "output.down"
    | "output.up"
    | "consumer.stuck"
    | "consumer.crashing"
    | "consumer.recovered"
    | "consumers.many"
    | "consumers.recovered"
    | "space.filling"
    | "space.freed"
    | "messages.dropped"
    | "failures.deleting"
    | "replay.came-back"
    | "test";
  title: string;
  text: string;
  /** The screen to look at, below the workspace's address. */
  screen: string;
  data: Record<string, unknown>;
  /** Laid over `text` and `data` for a webhook that asks for the wording of errors. */
  worded?: { text: string; data: Record<string, unknown> };
}

export interface RaisedAlert extends Finding {
  /** The same on each attempt. */
  id: string;
  at: string;
  workspace: string;
}

export interface Alert extends Omit<RaisedAlert, "screen" | "worded"> {
  link: string | null;
}

export interface WebhookSettings {
  url: string;
  format: Webhook["format"];
  kinds: AlertKind[];
  wording: boolean;
}

/** Worded as it is sent, so that turning the wording off holds for the alerts that wait, too. */
export function alertFor(
  { wording }: WebhookSettings,
  { screen, worded, ...alert }: RaisedAlert,
  consoleAddress: string | null,
): Alert {
  return {
    ...alert,
    ...(wording && worded && { text: worded.text, data: { ...alert.data, ...worded.data } }),
    link: consoleAddress && `${consoleAddress}w/${encodeURIComponent(alert.workspace)}/${screen}`,
  };
}

export function figure(count: number): string {
  return count.toLocaleString("en-US");
}

import type { WebhookResult } from "@respool/contracts";
import type { Act } from "../act.ts";
import type { OutputAnswer } from "../delivery/output.ts";
import type { Raised, WebhookSettings } from "./alert.ts";

export interface WebhookRecord {
  id: number;
  name: string;
  settings: WebhookSettings;
  snoozedUntil: number | null;
  waiting: number;
  givenUp: number;
  last: WebhookResult | null;
}

export interface SnoozedCause {
  id: number;
  queue: string;
  template: string;
  until: number;
}

export interface ClaimedAlert {
  id: number;
  /** With this one. It tells a claim from a later one. */
  attempts: number;
  to: WebhookSettings;
  alert: Raised;
}

export interface AlertStore {
  /** By name. */
  webhooks(workspaceId: number): Promise<WebhookRecord[]>;
  save(
    workspaceId: number,
    name: string,
    change: (current: WebhookSettings | null, webhooks: number) => WebhookSettings,
    act: Act,
  ): Promise<{ created: boolean }>;
  delete(webhookId: number, act: Act): Promise<void>;
  /** A test that was delivered also ends the wait for the next retry. */
  recordTest(webhookId: number, result: WebhookResult, act: Act): Promise<void>;
  /** Null ends the snooze. */
  snooze(webhookId: number, until: number | null, act: Act): Promise<void>;
  /** False if the workspace has no such cause. */
  snoozeCause(workspaceId: number, causeId: number, until: number | null, act: Act): Promise<boolean>;
  snoozedCauses(workspaceId: number, now: number): Promise<SnoozedCause[]>;
  /** Puts what each webhook has yet to be told into its outbox, and says how many alerts that made. */
  raise(now: number): Promise<number>;
  /** Leases each webhook's oldest alert, if that is due, so that a recovery never overtakes its outage. */
  claim(now: number): Promise<ClaimedAlert[]>;
  settle(claimed: ClaimedAlert, answer: OutputAnswer, now: number): Promise<void>;
}

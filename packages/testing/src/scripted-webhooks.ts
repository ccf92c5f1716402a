import type { Alert, OutputAnswer } from "@respool/core";
import type { WebhookSender } from "@respool/runtime";
import { DELIVERED } from "./scripted-destination.ts";

/** Stands where the webhook sender would, and answers as a test tells it to. */
export class ScriptedWebhooks implements WebhookSender {
  answer: OutputAnswer = DELIVERED;
  readonly received: Alert[] = [];

  validateUrl(): string | null {
    return null;
  }

  async send(_: unknown, alert: Alert): Promise<OutputAnswer> {
    this.received.push(alert);
    return this.answer;
  }
}

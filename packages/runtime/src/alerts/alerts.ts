import { randomUUID } from "node:crypto";
import {
  type AlertSettings,
  name as nameSchema,
  Refusal,
  type SnoozeRequest,
  type Webhook,
  type WebhookInput,
  type WebhookResult,
} from "@respool/contracts";
import type { Act, WebhookRecord } from "@respool/core";
import {
  alertFor,
  DAY_MS,
  invalid,
  isoTime,
  notFound,
  parseInput,
  publicId,
  type Raised,
  storedId,
  type WebhookSettings,
} from "@respool/core";
import type { WorkspaceContext } from "../workspaces/workspace.ts";

const MOST_WEBHOOKS = 20;
const DEFAULT_SNOOZE_MS = 3_600_000;
const LONGEST_SNOOZE_DAYS = 30;

function webhookView({ id: _, settings, snoozedUntil, ...plain }: WebhookRecord, now: number): Webhook {
  return {
    ...plain,
    host: new URL(settings.url).host,
    format: settings.format,
    kinds: settings.kinds,
    wording: settings.wording,
    snoozedUntil: (snoozedUntil ?? 0) > now ? isoTime(snoozedUntil) : null,
  };
}

function snoozeEnd(request: SnoozeRequest | null, now: number): number | null {
  if (!request) return null;
  const until = request.until === undefined ? now + DEFAULT_SNOOZE_MS : Date.parse(request.until);
  if (until <= now || until > now + LONGEST_SNOOZE_DAYS * DAY_MS)
    throw invalid("until", `must be within the next ${LONGEST_SNOOZE_DAYS} days`);
  return until;
}

export class Alerts {
  readonly #context: WorkspaceContext;

  constructor(context: WorkspaceContext) {
    this.#context = context;
  }

  async settings(): Promise<AlertSettings> {
    const { store, clock, workspaceId } = this.#context;
    const now = clock.now();
    const snoozed = await store.alerts.snoozedCauses(workspaceId, now);
    return {
      webhooks: (await store.alerts.webhooks(workspaceId)).map((webhook) => webhookView(webhook, now)),
      snoozedCauses: snoozed.map((one) => ({
        ...one,
        id: publicId("cause", one.id),
        until: isoTime(one.until),
      })),
    };
  }

  async get(name: string): Promise<Webhook> {
    return webhookView(await this.#find(name), this.#context.clock.now());
  }

  async put(
    name: string,
    input: WebhookInput,
    actor: string,
    { onlyIfNew = false } = {},
  ): Promise<{ created: boolean }> {
    const { store, webhooks, workspaceId } = this.#context;
    const objection = input.url && webhooks.objection(input.url);
    if (objection) throw invalid("url", `cannot be used: ${objection.replace(/\.$/, "")}`);
    const change = (current: WebhookSettings | null, count: number): WebhookSettings => {
      if (current && onlyIfNew)
        throw new Refusal(
          "already-exists",
          `A webhook ${JSON.stringify(name)} exists already. Choose another name.`,
        );
      if (!current && count >= MOST_WEBHOOKS)
        throw new Refusal("invalid", `A workspace can have ${MOST_WEBHOOKS} webhooks. Delete one first.`);
      const url = input.url ?? current?.url;
      if (url === undefined) throw invalid("url", "is required");
      const wording = input.wording ?? current?.wording ?? false;
      return { wording, url, format: input.format, kinds: [...new Set(input.kinds)] };
    };
    return store.alerts.save(workspaceId, parseInput(nameSchema, name, "name"), change, this.#act(actor));
  }

  async delete(name: string, actor: string): Promise<void> {
    await this.#context.store.alerts.delete((await this.#find(name)).id, this.#act(actor));
  }

  /** Sent at once and only once, also during a snooze. */
  async test(name: string, actor: string): Promise<WebhookResult> {
    const { store, clock, webhooks, workspaceName } = this.#context;
    const { id, settings } = await this.#find(name);
    const alert: Raised = {
      id: randomUUID(),
      at: isoTime(clock.now()),
      workspace: workspaceName,
      type: "test",
      title: "Test alert",
      text: `${actor} is testing the webhook ${name}. Nothing is wrong.`,
      screen: "settings?tab=alerts",
      data: {},
    };
    const answer = await webhooks.send(
      settings,
      alertFor(settings, alert, await store.access.consoleAddress()),
    );
    const result = { at: alert.at, title: alert.title, error: "error" in answer ? answer.error : null };
    await store.alerts.recordTest(id, result, this.#act(actor));
    return result;
  }

  /** Null ends the snooze. */
  async snooze(name: string, request: SnoozeRequest | null, actor: string): Promise<void> {
    const { id } = await this.#find(name);
    const act = this.#act(actor);
    await this.#context.store.alerts.snooze(id, snoozeEnd(request, act.now), act);
  }

  async snoozeCause(id: string, request: SnoozeRequest | null, actor: string): Promise<void> {
    const { store, workspaceId } = this.#context;
    const act = this.#act(actor);
    const until = snoozeEnd(request, act.now);
    if (!(await store.alerts.snoozeCause(workspaceId, storedId("cause", id), until, act)))
      throw notFound("cause", id);
  }

  async #find(name: string): Promise<WebhookRecord> {
    const { store, workspaceId } = this.#context;
    const webhook = (await store.alerts.webhooks(workspaceId)).find((one) => one.name === name);
    if (!webhook) throw notFound("webhook", name);
    return webhook;
  }

  #act(actor: string): Act {
    return { actor, now: this.#context.clock.now() };
  }
}

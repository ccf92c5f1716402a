import { expect, type Locator, type Page } from "@playwright/test";
import type { BatchMessage } from "@respool/contracts";
import type { ApiClient } from "@respool/testing/clients/api-client";
import { button } from "./screen.ts";

export async function publish(api: ApiClient, messages: BatchMessage[]): Promise<void> {
  for (let start = 0; start < messages.length; start += 1_000) {
    await api.call("publishBatch", { body: { messages: messages.slice(start, start + 1_000) } });
  }
}

/** Receives and acknowledges exactly `count` messages, and gives their bodies. */
export async function consume(api: ApiClient, name: string, count: number): Promise<(string | undefined)[]> {
  const bodies: (string | undefined)[] = [];
  while (bodies.length < count) {
    const max = Math.min(count - bodies.length, 500);
    const { items } = await api.call("receive", { params: { name }, body: { max, waitMs: 10_000 } });
    expect(items.length, `messages in ${name} after ${bodies.length}`).toBeGreaterThan(0);
    await api.call("settle", { params: { name }, body: { ack: items.map(({ receipt }) => receipt) } });
    bodies.push(...items.map(({ body }) => body));
  }
  return bodies;
}

export function startDialog(page: Page): Locator {
  return page.getByRole("dialog", { name: "Start Replay" });
}

export function preview(page: Page): Locator {
  return startDialog(page).getByRole("region", { name: "Preview" });
}

export function loggedRows(page: Page): Locator {
  return page.getByRole("table", { name: "Messages Logged" }).locator("tbody tr");
}

export function tab(page: Page, name: string): Locator {
  return page.getByRole("tab", { name, exact: true });
}

export async function chooseQueue(page: Page, name: string): Promise<void> {
  await button(startDialog(page), /Queue or topic endpoint/).click();
  await page.getByRole("option", { name, exact: true }).click();
}

export async function chooseAction(page: Page, name: string): Promise<void> {
  await button(page, "Action").click();
  await page.getByRole("menuitem", { name }).click();
}

/** Types `2026-10-25 02:30:00`, or an ISO time's digits, into the date field in `scope`. */
export async function typeTime(scope: Locator, time: string): Promise<void> {
  await scope.getByRole("spinbutton", { name: /^year/ }).click();
  await scope.page().keyboard.type(time.replace(/\D/g, "").slice(0, 14));
}

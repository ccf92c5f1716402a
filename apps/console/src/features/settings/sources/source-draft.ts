import { isOtherAddress, type Source, type SourceType } from "@respool/contracts";
import { type Amount, countOf, readAmount, type Scale, TIME, toAmount } from "../../../ui/amount.ts";
import type { Faults } from "../../../ui/faults.ts";
import type { SourceBody } from "./connection-test.tsx";

const DEFAULT_WATCH_MS = 10_000;
const DEFAULT_KEEP_SENT_DAYS = 7;

export const DAYS: Scale = { ...countOf("days"), fractions: true };

export type TextKey = "name" | "url" | "queue" | "username" | "password" | "errorHeader" | "originHeader";

export interface SourceDraft extends Record<TextKey, string> {
  type: SourceType;
  watch: Amount;
  keepSent: Amount;
}

export function draftOf(source: Source | null): SourceDraft {
  return {
    type: source?.type ?? "rabbitmq",
    name: source?.name ?? "",
    url: source?.url ?? "",
    queue: source?.queue ?? "",
    username: source?.username ?? "",
    password: "",
    errorHeader: source?.errorHeader ?? "",
    originHeader: source?.originHeader ?? "",
    watch: toAmount(source?.watchMs ?? DEFAULT_WATCH_MS, TIME),
    keepSent: toAmount(source?.keepSentDays ?? DEFAULT_KEEP_SENT_DAYS, DAYS),
  };
}

export function readDraft(
  draft: SourceDraft,
  saved: Source | null,
): { name: string; body: SourceBody; faults: Faults } {
  const name = saved?.name ?? draft.name.trim();
  const username = draft.username.trim() || null;
  const watch = readAmount(draft.watch, TIME);
  const keepSent = readAmount(draft.keepSent, DAYS);
  const body = {
    type: draft.type,
    url: draft.url.trim(),
    queue: draft.queue.trim(),
    username,
    password: draft.password || (username === null ? null : undefined),
    errorHeader: draft.errorHeader.trim() || null,
    originHeader: draft.originHeader.trim() || null,
    watchMs: ("value" in watch ? watch.value : null) ?? DEFAULT_WATCH_MS,
    keepSentDays: ("value" in keepSent ? keepSent.value : null) ?? DEFAULT_KEEP_SENT_DAYS,
    draining: saved?.draining ?? true,
  };
  const faults: Record<string, string> = {};
  // These would change the address of the request, so the server could not object to them.
  if (/^\.{0,2}$/.test(name)) faults.name = "Enter a name.";
  if (body.url === "") faults.url = "Enter the broker’s URL.";
  if (body.queue === "") faults.queue = "Enter the dead-letter queue’s name.";
  if (saved?.hasPassword && body.password === undefined && isOtherAddress(saved.url, body.url))
    faults.password = "The URL has another scheme, host or port, so type the password again.";
  if ("fault" in watch) faults.watchMs = watch.fault;
  if ("fault" in keepSent) faults.keepSentDays = keepSent.fault;
  return { name, body, faults };
}

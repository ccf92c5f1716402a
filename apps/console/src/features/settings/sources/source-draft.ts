import { isOtherAddress, type Source, type SourceType } from "@respool/contracts";
import { type Amount, readAmount, TIME, toAmount } from "../../../ui/amount.ts";
import type { Faults } from "../../../ui/faults.ts";
import type { SourceBody } from "./connection-test.tsx";

const DEFAULT_WATCH_MS = 10_000;

export type TextKey = "name" | "url" | "queue" | "username" | "password" | "errorHeader" | "originHeader";

export interface SourceDraft extends Record<TextKey, string> {
  type: SourceType;
  watch: Amount;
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
  };
}

export function readDraft(
  draft: SourceDraft,
  saved: Source | null,
): { name: string; body: SourceBody; faults: Faults } {
  const name = saved?.name ?? draft.name.trim();
  const username = draft.username.trim() || null;
  const watch = readAmount(draft.watch, TIME);
  const body = {
    type: draft.type,
    url: draft.url.trim(),
    queue: draft.queue.trim(),
    username,
    password: draft.password || (username === null ? null : undefined),
    errorHeader: draft.errorHeader.trim() || null,
    originHeader: draft.originHeader.trim() || null,
    watchMs: ("value" in watch ? watch.value : null) ?? DEFAULT_WATCH_MS,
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
  return { name, body, faults };
}

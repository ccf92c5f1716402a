import { type FailingQueue, WARNING_MS } from "../failures/deletion.ts";
import { isoTime } from "../time.ts";
import { type Finding, figure } from "./alert.ts";

type Lead = keyof typeof WARNING_MS;

const LEAD_WORDS: Record<Lead, string> = { day: "1 day", week: "7 days" };
const MOST_NAMED = 5;
/** Queues that become due one after the other must not make an alert each. */
const MOST_ALERTS = 5;
const FLOOD_MS = 3_600_000;
const ADVICE = "Replay or export them, or raise failureRetention.days to keep them longer.";

export interface ReportedDeletions {
  /** By queue id: the time up to which each warning has announced its deletions. */
  until: Record<number, Record<Lead, number>>;
  sentAt: number[];
}

function dataOf({ queue, firstDeletionAt }: FailingQueue): {
  queue: string;
  failures: number;
  firstAt: string;
} {
  const { failed, failedInOverflow } = queue.counts;
  return { queue: queue.name, failures: failed + failedInOverflow, firstAt: isoTime(firstDeletionAt) };
}

function warning(lead: Lead, due: readonly FailingQueue[]): Finding[] {
  const named = due
    .toSorted((one, other) => one.firstDeletionAt - other.firstDeletionAt)
    .slice(0, MOST_NAMED)
    .map(dataOf);
  const [first] = named;
  if (!first) return [];
  const lines = named.map(
    ({ queue, failures, firstAt }) =>
      `${queue} has ${figure(failures)}, and the oldest is deleted on ${firstAt.slice(0, 10)} at ${firstAt.slice(11, 16)} UTC.`,
  );
  const where = due.length === 1 ? first.queue : `${figure(due.length)} queues`;
  return [
    {
      type: "failures.deleting",
      title: `Failed messages in ${where} will be deleted within ${LEAD_WORDS[lead]}`,
      text: [...lines, ADVICE].join("\n"),
      screen: due.length === 1 ? `failed?queue=${encodeURIComponent(first.queue)}` : "overview",
      data: { withinDays: WARNING_MS[lead] / WARNING_MS.day, queues: due.length, first: named },
    },
  ];
}

/** A warning stands for all that its queue deletes within its lead, so a queue that fails daily warns once a day. */
export function deletionAlerts(
  reported: ReportedDeletions,
  failing: readonly FailingQueue[],
  now: number,
): [ReportedDeletions, Finding[]] {
  const sentAt = reported.sentAt.filter((at) => now - at < FLOOD_MS);
  if (sentAt.length >= MOST_ALERTS) return [reported, []];
  const until: ReportedDeletions["until"] = {};
  const news: Record<Lead, FailingQueue[]> = { day: [], week: [] };
  for (const one of failing) {
    const { queue, firstDeletionAt } = one;
    if (firstDeletionAt > now + WARNING_MS.week) continue;
    const lead = firstDeletionAt > now + WARNING_MS.day ? "week" : "day";
    const announced = { week: 0, day: 0, ...reported.until[queue.id] };
    if (firstDeletionAt > announced[lead]) {
      news[lead].push(one);
      announced[lead] = now + WARNING_MS[lead];
    }
    until[queue.id] = announced;
  }
  const findings = [...warning("day", news.day), ...warning("week", news.week)];
  return [{ until, sentAt: [...sentAt, ...findings.map(() => now)] }, findings];
}

import { type AlertKind, REASON_LABELS } from "@respool/contracts";
import type { CauseRecord } from "../failures/failure-record.ts";
import { publicId } from "../ids.ts";
import { type Finding, figure } from "./alert.ts";
import { errorCode } from "./error-code.ts";

const GROWTH = 10;
const GROWTH_GAP_MS = 600_000;
/** More alerts than this about causes, within `FLOOD_MS`, are summed up. */
const MOST_SINGLE_ALERTS = 5;
const FLOOD_MS = 300_000;
const MOST_NAMED = 5;

export interface WatchedCause extends Pick<CauseRecord, "id" | "reason" | "template" | "firstAt"> {
  queue: string;
  /** With those that have moved on to Overflow, or a cause at its retention limit would seem to rest. */
  count: number;
  isSnoozed: boolean;
}

export interface ReportedCauses {
  byId: Record<number, { count: number; firstAt: number; at: number }>;
  singlesAt: number[];
  summedAt: number | null;
}

interface News {
  cause: WatchedCause;
  /** Null for a new cause. */
  grewFrom: number | null;
}

const messages = (count: number): string => `${figure(count)} failed message${count === 1 ? "" : "s"}`;

/** Names a cause without its error's wording, as in `Refused: HTTP 422`. */
function causeLine({ reason, template }: Pick<CauseRecord, "reason" | "template">): string {
  const code = errorCode(template);
  return code === null ? REASON_LABELS[reason] : `${REASON_LABELS[reason]}: ${code}`;
}

function dataOf({ cause: { id, queue, reason, template, count }, grewFrom }: News): Finding["data"] {
  const code = errorCode(template);
  return { cause: publicId("cause", id), queue, reason, code, template: null, count, grewFrom };
}

function single(news: News): Finding {
  const { cause, grewFrom } = news;
  const size = messages(cause.count) + (grewFrom === null ? "" : `, up from ${figure(grewFrom)}`);
  return {
    type: grewFrom === null ? "cause.new" : "cause.growing",
    title: `${grewFrom === null ? "New" : "Growing"} cause in ${cause.queue}: ${size}`,
    text: causeLine(cause),
    screen: `failed?cause=${publicId("cause", cause.id)}`,
    data: dataOf(news),
    worded: { text: cause.template, data: { template: cause.template } },
  };
}

function summary(all: readonly News[]): Finding {
  const largest = all.toSorted((a, b) => b.cause.count - a.cause.count).slice(0, MOST_NAMED);
  const count = all.reduce((sum, { cause }) => sum + cause.count, 0);
  const rest = all.length > largest.length ? [`and ${figure(all.length - largest.length)} more`] : [];
  const lines = (name: (cause: WatchedCause) => string): string =>
    [...largest.map(({ cause }) => `${figure(cause.count)} in ${cause.queue}: ${name(cause)}`), ...rest].join(
      "\n",
    );
  return {
    type: "causes.many",
    title: `${figure(all.length)} causes are new or growing: ${messages(count)}`,
    text: lines(causeLine),
    screen: "failed",
    data: { causes: all.length, count, largest: largest.map(dataOf) },
    worded: {
      text: lines(({ template }) => template),
      data: { largest: largest.map((news) => ({ ...dataOf(news), template: news.cause.template })) },
    },
  };
}

/** What is not reported now stays news, and so is found again by a later sweep. */
export function causeAlerts(
  reported: ReportedCauses,
  causes: readonly WatchedCause[],
  kinds: readonly AlertKind[],
  now: number,
): [ReportedCauses, Finding[]] {
  const byId: ReportedCauses["byId"] = {};
  const news: News[] = [];
  const note = ({ id, count, firstAt }: WatchedCause): void => {
    byId[id] = { count, firstAt, at: now };
  };
  for (const cause of causes) {
    const last = reported.byId[cause.id];
    // A later start means that it was cleared and came back between two sweeps.
    const known = last && cause.firstAt <= last.firstAt ? last : null;
    if (known)
      byId[cause.id] = cause.count * GROWTH <= known.count ? { ...known, count: cause.count } : known;
    if (cause.isSnoozed) continue;
    if (known && (cause.count < known.count * GROWTH || now - known.at < GROWTH_GAP_MS)) continue;
    if (kinds.includes(known ? "growing-cause" : "new-cause"))
      news.push({ cause, grewFrom: known?.count ?? null });
    else note(cause);
  }
  if (news.length === 0) return [{ ...reported, byId }, []];

  const singlesAt = [...reported.singlesAt.filter((at) => now - at < FLOOD_MS), ...news.map(() => now)];
  const isFlood = singlesAt.length > MOST_SINGLE_ALERTS;
  if (isFlood && reported.summedAt !== null && now - reported.summedAt < FLOOD_MS)
    return [{ ...reported, byId }, []];
  for (const { cause } of news) note(cause);
  if (!isFlood) return [{ ...reported, byId, singlesAt }, news.map(single)];
  return [{ ...reported, byId, summedAt: now }, news.length > 1 ? [summary(news)] : news.map(single)];
}

import { KINDS, kindOf, REASONS } from "@respool/contracts";
import { UNCOUNTED_TEXT_BYTES } from "../tables/failure-rows.ts";
import { FAILED_OF_KIND } from "../tables/queue-rows.ts";
import { MOST_EXAMPLES, type Problem, type Query } from "./report.ts";

const COPIES = `(select "id", "messageId", "borrowed" from "entries" union all select "id", "messageId", 0 from "failures"
  union all select "id", "messageId", 0 from "overflow"
  union all select "id", "messageId", 0 from "sent" where "messageId" is not null)`;
const REFERENCES = `(select "messageId" from ${COPIES} c where "borrowed" = 0
  union all select "originalId" from "messages" where "originalId" is not null)`;

const counted = (table: string, where: string, sum = "count(*)"): string =>
  `(select coalesce(${sum}, 0) from "${table}" r where ${where})`;
const ofQueue = (table: string, more = "true", sum?: string): string =>
  counted(table, `r."queueId" = t."id" and ${more}`, sum);
const SIZE = `sum(r."size")`;
const OVER = `coalesce(octet_length(r."error"), 0) + octet_length(r."history") - ${UNCOUNTED_TEXT_BYTES}`;
const textBytes = (table: string, where: string): string =>
  counted(table, `${where} and ${OVER} > 0`, `sum(${OVER})`);
const withTexts = (table: string): string =>
  `${ofQueue(table, "true", SIZE)} + ${textBytes(table, `r."queueId" = t."id"`)}`;
const OF_GROUP = `r."workspaceId" = t."workspaceId" and coalesce(r."queueId", 0) = t."queueId" and r."why" = t."why"`;

/** Each counter, and what it must equal. */
const COUNTERS: Record<string, Record<string, string>> = {
  retainedTotals: {
    messages: counted("retained", `r."workspaceId" = t."id"`),
    bytes: counted("retained", `r."workspaceId" = t."id"`, `sum(r."bytes")`),
  },
  queues: {
    waiting: ofQueue("entries", `r."state" < 2`),
    hidden: ofQueue("entries", `r."state" = 3`),
    inFlight: ofQueue("entries", `r."state" = 2`),
    bytes: ofQueue("entries", "true", SIZE),
    replayed: ofQueue("entries", `r."position" < 0`),
    replayedBytes: ofQueue("entries", `r."position" < 0`, SIZE),
    failed: ofQueue("failures"),
    ...Object.fromEntries(
      KINDS.map((kind) => [
        FAILED_OF_KIND[kind],
        ofQueue(
          "failures",
          `r."reason" in ('${REASONS.filter((reason) => kindOf(reason) === kind).join("','")}')`,
        ),
      ]),
    ),
    failedBytes: withTexts("failures"),
    causes: ofQueue("causes", `r."count" > 0`),
    overflow: ofQueue("overflow"),
    failedInOverflow: ofQueue("overflow", `r."failureMark" is not null`),
    overflowBytes: withTexts("overflow"),
  },
  causes: {
    count: counted("failures", `r."causeId" = t."id"`),
    overflow: counted("overflow", `r."causeId" = t."id"`),
  },
  overflowGroups: { count: counted("overflow", OF_GROUP), bytes: counted("overflow", OF_GROUP, SIZE) },
  workspaces: {
    logMessages: counted("log", `r."workspaceId" = t."id"`),
    logBytes: counted("log", `r."workspaceId" = t."id"`, SIZE),
    logOnlyBytes: counted(
      "log",
      `r."workspaceId" = t."id" and (select "refs" from "messages" where "id" = r."id") = 0`,
      SIZE,
    ),
    logReplays: counted(
      "jobs",
      `r."workspaceId" = t."id" and r."type" = 'log-replay' and r."state" = 'running'`,
    ),
    overflow: counted("overflow", `r."workspaceId" = t."id"`),
    overflowBytes: [
      counted(
        "messages",
        `r."id" in (select "messageId" from "overflow" where "workspaceId" = t."id")`,
        SIZE,
      ),
      textBytes("overflow", `r."workspaceId" = t."id"`),
    ].join(" + "),
  },
};

/** PostgreSQL would answer `not in` by reading a large table again for each row. */
const lacking = (table: string, id: string): string =>
  `not exists (select 1 from "${table}" other where other."id" = ${id})`;

/** Each selects the `id` of every row that is at fault. */
const REFERENCE_CHECKS: Record<string, string> = {
  "a copy is in two places": `select "id" from ${COPIES} c group by "id" having count(*) > 1`,
  "a copy has no message": `select "id" from ${COPIES} c where ${lacking("messages", 'c."messageId"')}`,
  "a copy has no queue": `select "id" from (select "id", "queueId" from "entries"
    union all select "id", "queueId" from "failures") c where ${lacking("queues", 'c."queueId"')}`,
  "a failure has lost its cause": `select "id" from "failures" f
    where "causeId" is not null and ${lacking("causes", 'f."causeId"')}`,
  "an edit has lost its original": `select "id" from "messages" m
    where "originalId" is not null and ${lacking("messages", 'm."originalId"')}`,
  "a message's references are miscounted": `select "id" from (select "id", "refs" from "messages"
    union all select "messageId", -1 from ${REFERENCES} c) r group by "id" having sum("refs") != 0`,
  "a message is kept for nothing": `select "id" from "messages" where "refs" + "logged" = 0`,
  "a message and the replay log disagree": `select "id" from "messages" m
    where m."logged" != (select count(*) from "log" l where l."id" = m."id")`,
  "a row of Overflow is in no group": `select "id" from "overflow" r
    where not exists (select 1 from "overflowGroups" t where ${OF_GROUP} and t."lastMark" >= r."mark")`,
  "a logged message is missing": `select "id" from "log" l where ${lacking("messages", 'l."id"')}`,
  "an entry leans on a log that has let go": `select "id" from "entries" e
    where "borrowed" = 1 and ${lacking("log", 'e."messageId"')}`,
};

const NAMED_BY: Record<string, string> = { queues: "name", workspaces: "name", overflowGroups: "why" };

const COUNTER_CHECKS: Record<string, string> = {
  "the spool's bytes are miscounted": `select 'all workspaces' as "id"
    where (select coalesce(sum("bytes"), 0) from "workspaces") != (select coalesce(sum("size"), 0) from "messages")
      + ${textBytes("failures", "true")} + ${textBytes("overflow", "true")}`,
  "the next id is one that is in use": `select "next" as "id" from "sequence"
    where "next" <= (select max("id") from "messages") or "next" <= (select max("id") from "entries")`,
  ...Object.fromEntries(
    Object.entries(COUNTERS).flatMap(([table, counters]) =>
      Object.entries(counters).map(([column, truth]) => [
        `${table}.${column} is miscounted`,
        `select t."${NAMED_BY[table] ?? "id"}" as "id" from "${table}" t where t."${column}" != ${truth}`,
      ]),
    ),
  ),
};

/** Counts the rows behind every counter and reference, and names each that disagrees (G7, G9). */
export async function inconsistenciesIn(query: Query): Promise<Problem[]> {
  const problems: Problem[] = [];
  for (const [kind, checks] of [
    ["reference", REFERENCE_CHECKS],
    ["counter", COUNTER_CHECKS],
  ] as const) {
    for (const [what, atFault] of Object.entries(checks)) {
      const rows = await query<{ id: number | string; total: number }>(
        `select "id", count(*) over () as "total" from (${atFault}) found limit ${MOST_EXAMPLES}`,
      );
      const examples = rows.map(({ id }) => String(id));
      if (rows[0]) problems.push({ kind, what, count: rows[0].total, examples });
    }
  }
  return problems;
}

import { join } from "node:path";
import type { StoredCopy } from "@respool/testing/stored-rows";
import Sqlite from "better-sqlite3";
import { expect, onTestFinished, test } from "vitest";
import { Ledger, type Line, QUEUES } from "./ledger.ts";
import { messageOn } from "./message.ts";
import { Random } from "./random.ts";
import { Series } from "./series.ts";
import { judge, type Remains } from "./verdict.ts";

test("the ledger names a message whose row was removed behind the broker's back", async () => {
  const series = new Series("SQLite", "", new Random("8480"));
  onTestFinished(() => series.installation.remove());
  await series.killAt("publishing");
  expect([...series.ledger.violations]).toEqual([]);

  const topic = series.ledger.lines.find(
    (line) => line.publish === "confirmed" && line.topic.startsWith("spilled/"),
  )?.topic;
  const database = new Sqlite(join(series.installation.data, "respool.db"));
  for (const table of ["entries", "overflow"]) {
    const where = `messageId = (select id from messages where topic = ?) and queueId = (select id from queues where name = 'spill')`;
    database.prepare(`delete from ${table} where ${where}`).run(topic);
  }
  database.close();

  await series.judge();
  expect([...series.ledger.violations]).toContain(`G2: ${topic} is lost from spill`);
  expect([...series.ledger.violations]).toContainEqual(expect.stringMatching(/^G9: /));
}, 120_000);

interface Case {
  ledger: Ledger;
  line: Line;
  rows: Remains;
}

/** One confirmed message, which waits in every queue. */
function soundCase(): Case {
  const ledger = new Ledger();
  const [line] = ledger.publishing("HTTP", ["a"]) as [Line];
  line.publish = "confirmed";
  const copies = QUEUES.map(
    (queue): StoredCopy => ({ messageId: 1, queue, place: "entries", replayed: false }),
  );
  const messages = [{ id: 1, logged: true, ...messageOn(line.topic) }];
  return { ledger, line, rows: { messages, copies, runningJobs: [], problems: [] } };
}

const inWork = (line: Line) => ({ line, queue: "work", fromLog: false }) as const;
const stored = (more: object) => ({ id: 1, logged: true, ...messageOn("a/0"), ...more });

const FAULTS: Record<string, (sound: Case) => unknown> = {
  "G1: a/0 is not stored": ({ rows }) => rows.messages.pop(),
  "G2: a/0 is lost from the log": ({ rows }) => rows.messages.fill(stored({ logged: false })),
  "G2: a/0 is lost from work": ({ ledger, line, rows }) => {
    ledger.acknowledging(inWork(line))(true);
    rows.copies.shift();
  },
  "G2: a log replay completed without a/0": ({ ledger, line }) => {
    Object.assign(ledger, { owed: [line], logReplays: 1 }).logReplayCompleted();
  },
  "G3: a/0 came back to work after a confirmed acknowledgement": ({ ledger, line }) =>
    ledger.acknowledging(inWork(line))(false),
  "G4: a/0 was refused, and is stored": ({ line }) => Object.assign(line, { publish: "refused" }),
  "G4: a/0 is stored twice": ({ rows }) => rows.messages.push(stored({ id: 2 })),
  "G4: the batch of a/2 is stored in part": ({ ledger, rows }) => {
    ledger.publishing("HTTP", ["a", "a"]);
    rows.messages.push(stored({ id: 2, ...messageOn("a/1") }));
  },
  "G5: a/0 has another body": ({ rows }) => rows.messages.fill(stored({ body: Buffer.of(1) })),
  "G5: a/0 was delivered changed from work": ({ ledger }) =>
    ledger.delivered("work", { ...messageOn("a/0"), headers: {} }, false),
  "G7: a/0 of work is in entries and failures": ({ rows }) =>
    rows.copies.push({ messageId: 1, queue: "work", place: "failures", replayed: false }),
  "G7: a/0 is in work, though it failed after the operator looked": ({ ledger, line }) =>
    ledger.failing(inWork(line))(false),
};

test.for(Object.keys(FAULTS))("the verdict finds that %s", (violation) => {
  const sound = soundCase();
  judge(sound.ledger, sound.rows);
  expect([...sound.ledger.violations]).toEqual([]);
  FAULTS[violation]?.(sound);
  judge(sound.ledger, sound.rows);
  expect([...sound.ledger.violations]).toContain(violation);
});

test("an acknowledgement with no answer excuses a loss only until the message is seen again", () => {
  const { ledger, line, rows } = soundCase();
  const without = { ...rows, copies: rows.copies.slice(1) };
  ledger.acknowledging(inWork(line));
  judge(ledger, without);
  judge(ledger, rows);
  expect([...ledger.violations]).toEqual([]);
  judge(ledger, without);
  expect([...ledger.violations]).toEqual(["G2: a/0 is lost from work"]);
});

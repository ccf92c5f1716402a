import type { Problem } from "@respool/store";
import type { StoredCopy, StoredRows } from "@respool/testing/stored-rows";
import { type Ledger, type Line, QUEUES } from "./ledger.ts";
import { messageOn } from "./message.ts";

/** What a kill left: the rows, and what `respool check` says of them. */
export interface Remains extends StoredRows {
  problems: Problem[];
}

function judgeCopies(ledger: Ledger, line: Line, copies: readonly StoredCopy[]): void {
  for (const queue of QUEUES) {
    if (queue === "spill" && !line.topic.startsWith("spilled/")) continue;
    const own = copies.filter((copy) => copy.queue === queue);
    const handling = line.in[queue];
    const isFromLog = (copy: StoredCopy): boolean => copy.replayed && queue === "refilled";
    const fromLog = own.filter(isFromLog).length;
    if (own.length === 0 && !handling.mayBeGone)
      ledger.violations.add(`G2: ${line.topic} is lost from ${queue}`);
    if (fromLog > 1 || own.length - fromLog > 1)
      ledger.violations.add(
        `G7: ${line.topic} of ${queue} is in ${own.map(({ place }) => place).join(" and ")}`,
      );
    for (const copy of own) {
      if (copy.place === "entries") ledger.sawInQueue({ line, queue, fromLog: isFromLog(copy) });
      else if (handling.acknowledged)
        ledger.violations.add(`G3: ${line.topic} of ${queue} is in ${copy.place} after its acknowledgement`);
    }
    // An acknowledgement that got no answer did not take effect, and cannot excuse a later loss.
    if (own.length > fromLog && !handling.acknowledged) handling.mayBeGone = false;
  }
}

/** Holds the rows that a kill left against the ledger, and adds to its violations. */
export function judge(ledger: Ledger, rows: Remains): void {
  const { violations } = ledger;
  for (const { kind, what } of rows.problems) violations.add(`${kind === "body" ? "G5" : "G9"}: ${what}`);
  const copies = new Map<number, StoredCopy[]>();
  for (const copy of rows.copies) copies.set(copy.messageId, [...(copies.get(copy.messageId) ?? []), copy]);

  const stored = new Map<Line, StoredRows["messages"][number]>();
  for (const message of rows.messages) {
    const line = ledger.lineOf(message.topic);
    if (stored.has(line)) violations.add(`G4: ${line.topic} is stored twice`);
    if (line.publish === "refused") violations.add(`G4: ${line.topic} was refused, and is stored`);
    if (!message.body.equals(messageOn(line.topic).body))
      violations.add(`G5: ${line.topic} has another body`);
    stored.set(line, message);
    line.wasStored = true;
  }

  for (const [number, line] of ledger.lines.entries()) {
    // Another may have been acknowledged everywhere and trimmed before any kill showed it.
    const mustBeLogged = number >= ledger.trimmable;
    if (mustBeLogged && line.wasStored !== ledger.lines[line.batch]?.wasStored)
      violations.add(`G4: the batch of ${line.topic} is stored in part`);
    if (line.publish !== "confirmed" && !line.wasStored) continue;
    const message = stored.get(line);
    if (mustBeLogged && !message) violations.add(`G1: ${line.topic} is not stored`);
    if (mustBeLogged && message?.logged === false) violations.add(`G2: ${line.topic} is lost from the log`);
    judgeCopies(ledger, line, (message && copies.get(message.id)) ?? []);
  }
}

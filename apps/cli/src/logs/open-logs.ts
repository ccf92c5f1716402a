import { Refusal } from "@respool/contracts";
import type { Logger, LogWriters } from "@respool/runtime";
import { StreamWriter, type WriterOptions } from "./stream-writer.ts";

/** While the database is away, every task and every connection has the same thing to say. */
const BETWEEN_OUTAGE_LINES_MS = 30_000;

interface OpenLogs {
  logWriters: LogWriters;
  logger: Logger;
  close(): Promise<void>;
}

function plainErrors(_name: string, value: unknown): unknown {
  // Its other fields may hold what was sent, and so a secret.
  return value instanceof Error ? (value.stack ?? value.message) : value;
}

/** The server's own faults go to the general log, and to `onFault` unless that log is on standard output. */
export function openLogs(options: Omit<WriterOptions, "file">, onFault: (line: string) => void): OpenLogs {
  const generalLog = new StreamWriter({ ...options, file: "logs/general.log" });
  const messageAudit = new StreamWriter({ ...options, file: "logs/messages.log" });
  let outageLoggedAt = -Infinity;
  const logger: Logger = {
    error(fields, text) {
      const now = options.clock.now();
      if ("err" in fields && fields.err instanceof Refusal && fields.err.code === "unavailable") {
        if (Math.abs(now - outageLoggedAt) < BETWEEN_OUTAGE_LINES_MS) return;
        outageLoggedAt = now;
      }
      const time = new Date(now).toISOString();
      const line = JSON.stringify({ time, level: "error", event: "fault", text, ...fields }, plainErrors);
      generalLog.write([line]);
      if (generalLog.target === "file" || generalLog.target === "off") onFault(line);
    },
  };
  return {
    logWriters: { generalLog, messageAudit },
    logger,
    async close() {
      // The recorder hands over its last lines in the next turn.
      await new Promise(setImmediate);
      await Promise.all([generalLog.close(), messageAudit.close()]);
    },
  };
}

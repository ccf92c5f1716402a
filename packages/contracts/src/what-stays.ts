import type { LogSettings } from "./logs.ts";

export interface Keepers {
  logs: LogSettings;
  hasReplayLog: boolean;
  /** Whether the messages are chosen by a search for a text. */
  isSearch?: boolean;
  /** Whether they are all those of a cause. */
  isCause?: boolean;
}

/** What a discard leaves of its messages elsewhere, a sentence for each place. */
export function whatStays({ logs, hasReplayLog, isSearch = false, isCause = false }: Keepers): string[] {
  const logsErrors = logs.generalLog !== "off" && logs.level !== "error" && logs.level !== "silent";
  const errorLogs = [logsErrors && "the general log", logs.eventLog && "the event log"].filter(Boolean);
  return [
    hasReplayLog && "Any copy in the replay log, until it is trimmed.",
    logs.messageAudit !== "off" &&
      (logs.messageAuditBodies
        ? "The body and headers, in the message audit log."
        : "The topic, size and digest, in the message audit log."),
    errorLogs.length > 0 && `Any error, in ${errorLogs.join(" and ")}.`,
    isCause && "The cause’s wording, in the audit trail.",
    isSearch && "The text that you searched for, in the audit trail.",
    "Copies in other queues and in backups, and what was logged under earlier settings.",
  ].filter((sentence) => sentence !== false);
}

import type { LogStatus, LogTarget } from "@respool/contracts";

/** For the server's own faults. What happens to messages goes to the `Recorder`. */
export interface Logger {
  error(fields: Record<string, unknown>, message: string): void;
}

/** Where a log's lines go. No method may throw, or wait. */
export interface LogWriter {
  sendTo(target: LogTarget): void;
  /** Each line is JSON, without its line break. */
  write(lines: readonly string[]): void;
  status(): LogStatus;
}

export interface LogWriters {
  generalLog: LogWriter;
  messageAudit: LogWriter;
}

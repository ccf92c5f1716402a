import type { LogStatus, LogTarget } from "@respool/contracts";
import type { LogWriter } from "@respool/runtime";

export class MemoryWriter implements LogWriter {
  target: LogTarget = "off";
  readonly #lines: string[] = [];

  get lines(): Record<string, unknown>[] {
    return this.#lines.map((line) => JSON.parse(line));
  }

  get count(): number {
    return this.#lines.length;
  }

  sendTo(target: LogTarget): void {
    this.target = target;
  }

  write(lines: readonly string[]): void {
    for (const line of lines) this.#lines.push(line);
  }

  status(): LogStatus {
    return { file: "memory", maxMb: 0, problem: null, lostLines: 0 };
  }
}

export interface Place {
  line: number;
  column: number;
}

/** `message` never repeats a value, which may be a secret. */
export interface Mistake extends Place {
  message: string;
}

export function mistakeLine(file: string, { line, column, message }: Mistake): string {
  return `${file}:${line}:${column}: ${message}`;
}

/** Its message has a line for each mistake, in a form that editors can follow. */
export class ConfigError extends Error {
  constructor(file: string, mistakes: readonly Mistake[]) {
    const sorted = mistakes.toSorted((a, b) => a.line - b.line || a.column - b.column);
    // What an anchor holds is read once for each of its uses.
    const lines = [...new Set(sorted.map((mistake) => mistakeLine(file, mistake)))];
    const count = lines.length === 1 ? "a mistake" : `${lines.length} mistakes`;
    super([`${file} has ${count}. Nothing was changed.`, ...lines].join("\n"));
  }
}

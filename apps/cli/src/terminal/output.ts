import { fdatasyncSync, fstatSync, writeFileSync } from "node:fs";
import { CommandError, EXIT } from "./exit-codes.ts";
import { systemWords } from "./read-input.ts";
import { safeLine } from "./safe-text.ts";

export interface Format {
  json?: true;
}

/** The reader has all that it wants, as with `| head`. */
export class ClosedPipe extends Error {}

/** Without a listener, a failed write would also be thrown as an event. */
function withErrorListener(stream: NodeJS.WriteStream): NodeJS.WriteStream {
  return stream.listenerCount("error") > 0 ? stream : stream.on("error", () => {});
}

function toStream(data: string | Uint8Array): Promise<void> {
  return new Promise((resolve, reject) => {
    withErrorListener(process.stdout).write(data, (error) => (error ? reject(error) : resolve()));
  });
}

/** Resolves once the system has taken every byte, and with `flush`, once a file has them on disk. */
export async function write(data: string | Uint8Array, { flush = false } = {}): Promise<void> {
  const { fd } = process.stdout;
  try {
    if (!fstatSync(fd).isFile()) return await toStream(data);
    // process.stdout would report success for a file that took only a part, as on a disk that is nearly full.
    writeFileSync(fd, data);
    if (flush) fdatasyncSync(fd);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "EPIPE") throw new ClosedPipe();
    throw new CommandError(`The output cannot be written: ${systemWords(error)}.`, EXIT.failed);
  }
}

export function jsonLine(value: unknown): string {
  return `${safeLine(JSON.stringify(value))}\n`;
}

export type Lines = readonly (string | false | null | undefined)[];

export function textOf(lines: Lines): string {
  return lines.map((line) => (typeof line === "string" ? `${safeLine(line)}\n` : "")).join("");
}

/** A command's result, on standard output. */
export function print({ json }: Format, value: unknown, lines: Lines): Promise<void> {
  return write(json ? jsonLine(value) : textOf(lines));
}

/** For people, on standard error, where with `--json` only an error may stand. */
export function note({ json }: Format, ...lines: Lines): void {
  if (!json) withErrorListener(process.stderr).write(textOf(lines));
}

/** As JSON each item is a line, and is printed as it comes. `layOut` gives text that is safe to print. */
export async function printList<Item>(
  format: Format,
  items: AsyncIterable<Item>,
  { empty, layOut }: { empty: string; layOut(items: Item[]): string },
): Promise<void> {
  const all: Item[] = [];
  for await (const item of items) {
    if (format.json) await write(jsonLine(item));
    else all.push(item);
  }
  if (all.length > 0) await write(layOut(all));
  else note(format, empty);
}

/** Unbounded for a file or a pipe, where nothing is cut. */
export function widthOf(stream: { isTTY?: boolean; columns?: number } = process.stdout): number {
  return stream.isTTY ? stream.columns || 80 : Number.POSITIVE_INFINITY;
}

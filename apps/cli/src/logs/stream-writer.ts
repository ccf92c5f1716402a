import { isAscii } from "node:buffer";
import { closeSync, fstatSync, mkdirSync, openSync, readSync, statfsSync, writeSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { Writable } from "node:stream";
import { finished } from "node:stream/promises";
import { type LogStatus, type LogTarget, MB } from "@respool/contracts";
import type { Clock, LogWriter } from "@respool/runtime";
import { createStream } from "rotating-file-stream";
import { unicodeEscape } from "../terminal/safe-text.ts";

/** The file itself, and `.1` to `.4`. */
const FILES = 5;
/** Twice the store's own reserve: a log must not take the room that consuming and discarding need. */
const DISK_RESERVE_BYTES = 128 * MB;

/** A crash may have cut the last line, and the next must not be joined to it. */
function endLastLine(path: string): void {
  const file = openSync(path, "a+", 0o600);
  try {
    const { size } = fstatSync(file);
    const last = Buffer.from("\n");
    if (size > 0) readSync(file, last, 0, 1, size - 1);
    if (last.toString() !== "\n") writeSync(file, "\n");
  } finally {
    closeSync(file);
  }
}

function isDiskNearlyFull(path: string): boolean {
  const { bavail, bsize } = statfsSync(dirname(path));
  return bavail * bsize < DISK_RESERVE_BYTES;
}

/** The rotating stream takes a turn of the event loop for each chunk, and a busy broker has few turns. */
function joiningChunks(file: Writable, mostBytes: number): Writable {
  const joining = new Writable({
    writev(chunks, done) {
      let run: Buffer[] = [];
      let bytes = 0;
      for (const [index, { chunk }] of chunks.entries()) {
        run.push(chunk);
        bytes += chunk.length;
        const isLast = index === chunks.length - 1;
        if (bytes < mostBytes && !isLast) continue;
        file.write(Buffer.concat(run), isLast ? done : undefined);
        run = [];
        bytes = 0;
      }
    },
    final: (done) => void finished(file.end()).then(() => done(), done),
  });
  file.on("error", (error) => joining.destroy(error));
  return joining;
}

function openLogFile(path: string, maxBytes: number): Writable {
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  endLastLine(path);
  const fileBytes = Math.ceil(maxBytes / FILES);
  const options = { path: dirname(path), size: `${fileBytes}B` as const, rotate: FILES - 1, mode: 0o600 };
  // A file is rotated only between two writes.
  return joiningChunks(createStream(basename(path), options), fileBytes / 10);
}

/** What may wait in memory for a slow disk or reader. Lines past it are lost, and counted. */
const MOST_WAITING_BYTES = 64 * MB;
const CHARACTERS_PER_WRITE = 64 * 1_024;
const CHECK_EVERY_MS = 1_000;
/** JSON leaves these as they are, but terminals and editors act on them. */
const UNSAFE = /[\u007f-\u009f\u2028\u2029]/g;

export interface WriterOptions {
  dataFolder: string;
  /** Within the data folder. */
  file: string;
  maxMb: number;
  stdout: Writable;
  clock: Clock;
}

function harmless(text: string): Buffer {
  const bytes = Buffer.from(text);
  // Many times quicker than the pattern.
  if (isAscii(bytes) && !bytes.includes(0x7f)) return bytes;
  return Buffer.from(text.replace(UNSAFE, unicodeEscape));
}

function* chunksOf(lines: readonly string[]): Generator<{ bytes: Buffer; count: number }> {
  for (let from = 0, to = 0; from < lines.length; from = to) {
    for (let length = 0; to < lines.length && length < CHARACTERS_PER_WRITE; to += 1)
      length += lines[to]?.length ?? 0;
    yield { bytes: harmless(`${lines.slice(from, to).join("\n")}\n`), count: to - from };
  }
}

/** Without the path, which not every reader of the status should learn. */
function faultText(error: unknown): string {
  return (error as Error).message.replace(/, \w+( '.*)?$/s, "");
}

/** Writes a log to its file and to standard output. What cannot be written is counted, and never waited for. */
export class StreamWriter implements LogWriter {
  readonly #options: WriterOptions;
  readonly #path: string;
  #target: LogTarget = "off";
  #file: Writable | null = null;
  #closing: Promise<unknown> = Promise.resolve();
  #checkedAt = -Infinity;
  #lostLines = 0;
  readonly #problems: Record<"file" | "stdout", string | null> = { file: null, stdout: null };

  constructor(options: WriterOptions) {
    this.#options = options;
    this.#path = join(options.dataFolder, options.file);
    // The writes report it too. Unheard, it would end the process.
    options.stdout.on("error", () => undefined);
  }

  get target(): LogTarget {
    return this.#target;
  }

  sendTo(target: LogTarget): void {
    this.#target = target;
    if (!this.#goesTo("stdout")) this.#problems.stdout = null;
    if (this.#goesTo("file")) return void this.#checkFile();
    this.#closeFile(null);
    this.#checkedAt = -Infinity;
  }

  write(lines: readonly string[]): void {
    if (this.#goesTo("file")) this.#checkFile();
    for (const { bytes, count } of chunksOf(lines)) {
      if (this.#goesTo("file")) this.#send("file", this.#file, bytes, count);
      if (this.#goesTo("stdout")) this.#send("stdout", this.#options.stdout, bytes, count);
    }
  }

  status(): LogStatus {
    const { file, maxMb } = this.#options;
    return { file, maxMb, problem: this.#problems.file ?? this.#problems.stdout, lostLines: this.#lostLines };
  }

  /** Resolves when all that it took is in the file. */
  async close(): Promise<void> {
    this.sendTo("off");
    await this.#closing;
  }

  #goesTo(place: "file" | "stdout"): boolean {
    return this.#target === place || this.#target === "both";
  }

  #send(place: "file" | "stdout", stream: Writable | null, bytes: Buffer, count: number): void {
    const lose = (problem: string | null): void => {
      this.#lostLines += count;
      this.#problems[place] = problem;
    };
    const name = place === "file" ? "The file" : "Standard output";
    if (!stream) lose(this.#problems[place]);
    else if (stream.writableLength > MOST_WAITING_BYTES)
      lose(`${name} takes lines more slowly than they come.`);
    else {
      stream.write(bytes, (error) => {
        if (error) lose(`${name} cannot be written: ${faultText(error)}.`);
        else if (place === "stdout" || stream === this.#file) this.#problems[place] = null;
      });
    }
  }

  /** Opens the file, or gives it up while the disk is nearly full. */
  #checkFile(): void {
    const { clock, maxMb } = this.#options;
    if (Math.abs(clock.now() - this.#checkedAt) < CHECK_EVERY_MS) return;
    this.#checkedAt = clock.now();
    const giveUp = (error: unknown): void =>
      this.#closeFile(`The file cannot be written: ${faultText(error)}.`);
    try {
      if (!this.#file) {
        const file = openLogFile(this.#path, maxMb * MB);
        this.#file = file.on("error", (error) => file === this.#file && giveUp(error));
        this.#problems.file = null;
      }
      if (isDiskNearlyFull(this.#path))
        this.#closeFile("The disk is nearly full, and what is left is kept for the store.");
    } catch (error) {
      giveUp(error);
    }
  }

  #closeFile(problem: string | null): void {
    const file = this.#file;
    this.#file = null;
    this.#problems.file = problem;
    if (file) this.#closing = this.#closing.then(() => finished(file.end()).catch(() => undefined));
  }
}

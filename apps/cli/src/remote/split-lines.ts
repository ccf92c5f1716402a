import { TextDecoder } from "@exodus/bytes/encoding.js";
import { encodingOf, LIMITS, MB } from "@respool/contracts";
import { CommandError } from "../terminal/exit-codes.ts";

const LINE_FEED = 0x0a;
const LONGEST_MARK_BYTES = 3;

type Chunks = AsyncIterable<Buffer> | Buffer[];

interface Line {
  number: number;
  /** In UTF-8. */
  bytes: Buffer;
}

/** Refuses what would be published as scraps, or all as one message. */
function checkFirstLine(text: string): void {
  if (text.includes("\0"))
    throw new CommandError("The input is not text, or is UTF-16 with no byte-order mark. Save it as UTF-8.");
  if (text.includes("\r"))
    throw new CommandError("The input's lines end with CR alone. Save it with LF or CRLF.");
  if (/^[[{\s]+$/.test(text))
    throw new CommandError("The input is JSON over several lines. Put each message on one, as jq -c does.");
}

/** None for a blank line. */
function linesOf(number: number, text: string): Line[] {
  if (number === 1) checkFirstLine(text.trim());
  return /^[ \t\r]*$/.test(text) ? [] : [{ number, bytes: Buffer.from(text.replace(/\r$/, "")) }];
}

/** The same bytes, with no byte-order mark split between two chunks. */
async function* withWholeStart(chunks: Chunks): AsyncGenerator<Buffer> {
  let start: Buffer | null = Buffer.alloc(0);
  for await (const chunk of chunks) {
    const bytes: Buffer = start ? Buffer.concat([start, chunk]) : chunk;
    start = start && bytes.length < LONGEST_MARK_BYTES && !bytes.includes(LINE_FEED) ? bytes : null;
    if (!start) yield bytes;
  }
  if (start) yield start;
}

/** The lines that are not blank, in batches. None waits for more input, so that `tail -f` can feed it. */
export async function* splitLines(chunks: Chunks, contentType?: string): AsyncGenerator<Line[]> {
  let decoder: InstanceType<typeof TextDecoder> | undefined;
  let open = "";
  let number = 1;
  const decode = (bytes?: Buffer): string => {
    try {
      return decoder?.decode(bytes, { stream: bytes !== undefined }) ?? "";
    } catch {
      throw new CommandError(
        `Line ${number} is not ${decoder?.encoding.toUpperCase()} text. Save the input as UTF-8, or name its charset, as in --content-type 'text/plain; charset=windows-1252'.`,
      );
    }
  };
  for await (const chunk of withWholeStart(chunks)) {
    decoder ??= new TextDecoder(encodingOf(chunk, contentType), { fatal: true });
    const lines: Line[] = [];
    // A line at a time, so that an error can name its line.
    for (let start = 0, end = 0; start < chunk.length; start = end) {
      end = chunk.indexOf(LINE_FEED, start) + 1 || chunk.length;
      const [more = "", ...begun] = decode(chunk.subarray(start, end)).split("\n");
      open += more;
      for (const next of begun) {
        lines.push(...linesOf(number++, open));
        open = next;
      }
    }
    while (lines.length > 0) yield lines.splice(0, LIMITS.batchMessages);
    if (open.length > LIMITS.batchBytes)
      throw new CommandError(`Line ${number} is longer than ${LIMITS.batchBytes / MB} MB.`);
  }
  const last = linesOf(number, open + decode());
  if (last.length > 0) yield last;
}

/** For each opening mark, the marks that close it. */
const CLOSERS: ReadonlyMap<string, string> = new Map(
  Object.entries({
    '"': '"',
    "'": "'",
    "`": "`'",
    "“": "”",
    "‘": "’",
    "„": "“”",
    "«": "»",
    "»": "«",
    "「": "」",
  }),
);
/** A search gives up after this many marks, so no character is scanned more often than that for each kind. */
const MAX_MARKS = 24;
const WORD_CHAR = /[\p{Script=Latin}\p{Script=Cyrillic}\p{Script=Greek}\p{N}_]/u;
const BEFORE_OPENER = /[\s([{=:,]/;
const AFTER_CLOSER = /^$|[\s)\]},.:;!?]/;

/** Where the quotation that opens at `start` ends, or -1 if none opens there. */
export function quotationEnd(text: string, start: number): number {
  const opener = text.charAt(start);
  const closers = CLOSERS.get(opener);
  if (closers === undefined) return -1;

  let depth = 1;
  let marks = 0;
  let balancedEnd = -1;
  let firstEnd = -1;
  let onFirstLine = true;
  for (let at = start + 1; at < text.length && marks < MAX_MARKS; at++) {
    const char = text.charAt(at);
    if (char === "\n") {
      if (firstEnd !== -1) break;
      onFirstLine = false;
    }
    if (char !== opener && !closers.includes(char)) continue;
    marks++;

    const before = text.charAt(at - 1);
    const after = text.charAt(at + 1);
    const followsGap = at > start + 1 && BEFORE_OPENER.test(before);
    const opens = !closers.includes(char) || (followsGap && !AFTER_CLOSER.test(after));
    // Programs rarely escape: a closing mark with no opening one shows that the last was part of the value.
    if (depth === 0 && (opens || followsGap)) break;
    if (opens) {
      if (!onFirstLine) break;
      depth++;
    } else if (!WORD_CHAR.test(after)) {
      if (firstEnd === -1) firstEnd = at + 1;
      if (before === "\\") continue;
      depth = Math.max(0, depth - 1);
      if (depth === 0) balancedEnd = at + 1;
    }
  }
  return Math.max(balancedEnd, firstEnd);
}

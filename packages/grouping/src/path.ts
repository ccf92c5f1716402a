const ROOTED_PATH =
  /(?:[A-Za-z]:[\\/]|\\\\|(?:~|\.\.?)?\/(?=[\p{L}\p{N}_.%~@$*:{[])|(?<=[A-Z][ :])\/)(?:[^\s"<>|,;()]|\([^\s()]{0,20}\))*(?<![.:!?\]])/uy;
const EXTENSION = /\.[A-Za-z][A-Za-z\d]{0,7}$/;
const NEXT_WORD = / [^\s"<>|,;:]{1,200}/y;
const SENTENCE_WORD =
  /^ (?:to|from|and|or|is|was|are|not|in|at|on|for|with|as|by|into|has|does|failed|must|->|=>|[/'\\].*)$/;
const MAX_SPACES = 3;

/** Where the path that starts at `start` with a root or a drive ends, or -1 if none starts there. */
export function rootedPathEnd(text: string, start: number): number {
  ROOTED_PATH.lastIndex = start;
  if (!ROOTED_PATH.test(text)) return -1;

  // `/in/Q3 report.xlsx` is one path: a word with a separator or an extension claims the words before it.
  let end = ROOTED_PATH.lastIndex;
  NEXT_WORD.lastIndex = end;
  for (
    let spaces = 0;
    spaces < MAX_SPACES && !EXTENSION.test(text.slice(Math.max(start, end - 9), end));
    spaces++
  ) {
    const word = NEXT_WORD.exec(text)?.[0];
    if (word === undefined || SENTENCE_WORD.test(word)) break;
    const name = word.replace(/[.!?)\]]{1,3}$/, "");
    if (EXTENSION.test(name) || /\w\\|[^/]\/.*[/.]/.test(name))
      end = NEXT_WORD.lastIndex - word.length + name.length;
  }
  return end;
}

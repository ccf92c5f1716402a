import type { ErrorCode, YAMLError } from "yaml";

const LINE_UP = "Line up the keys of one level, and put a value that holds a colon in quotes.";

// The library's own messages may quote the file, and so a secret.
const BY_CODE: Partial<Record<ErrorCode, string>> = {
  BAD_DQ_ESCAPE: "In double quotes a backslash begins an escape. Write it twice, or use single quotes.",
  BAD_INDENT: "The indentation does not fit the lines above, or a bracket above is not closed.",
  BAD_SCALAR_START: "A value cannot begin with this character. Put it in quotes.",
  BLOCK_AS_IMPLICIT_KEY: `A key and its value stand where only a value can. ${LINE_UP}`,
  BLOCK_IN_FLOW: "A comma or a closing bracket is missing.",
  MULTILINE_IMPLICIT_KEY: `A colon and a space are missing after the key. ${LINE_UP}`,
  MULTIPLE_DOCS: "A second document begins here. Remove the ---, and put all under one workspaces key.",
  TAB_AS_INDENT: "YAML takes no tab here. Indent with spaces.",
};

const BY_MESSAGE: [RegExp, string][] = [
  [/^Missing , /, "A comma is missing before this."],
  [/^Unexpected , /, "There is one comma too many."],
  [/^Flow (map|sequence) /, "A bracket above is not closed."],
  [/^Implicit map keys need/, "A colon and a space are missing after the key."],
  [/^Comments must be separated/, "A comment needs a space before its #."],
];

const VARIABLE_IN_BRACKETS = /[[{][^"']*[^"']\$\{|\[\$\{/;

/** Why a line cannot be parsed, and what to do. */
export function syntaxMessage({ code, message }: YAMLError, line: string): string {
  if (VARIABLE_IN_BRACKETS.test(line)) return "Inside [ ] or { }, a value with a variable needs quotes.";
  if (/[“”„‘’]/.test(line)) return CURLY_QUOTES;
  return (
    BY_MESSAGE.find(([pattern]) => pattern.test(message))?.[1] ??
    BY_CODE[code] ??
    "This is not YAML or JSON. Check the indentation, quotes and brackets here and just above."
  );
}

const CURLY_QUOTES = `These are curly quotes, as a word processor makes them. Type " in their place.`;

const MEANINGS = { ">": "a block of text", "|": "a block of text", "*": "an alias", "!": "a tag" };

export function specialStart(character: keyof typeof MEANINGS, more = ""): string {
  return `In YAML ${character} begins ${MEANINGS[character]}${more}. Put a topic or other text that begins so in quotes.`;
}

/** Why text without quotes is not what its writer meant, or null. */
export function unquotedFault(text: string): string | null {
  if (/^[“”„‘’«»]|[“”‘’«»]$/.test(text)) return CURLY_QUOTES;
  if (text.startsWith("```")) return "This is a Markdown fence. Remove the lines that begin with ```.";
  if (text.startsWith(">")) return specialStart(">");
  // Joiners inside a word belong to emoji and to Persian spelling.
  if (/^["']|[^\S \t\n]#|^\p{Cf}|\p{Cf}$|(?![\u200c-\u200d])\p{Cf}/u.test(text))
    return "There is an invisible character here, such as a no-break space. Type the line again.";
  return null;
}

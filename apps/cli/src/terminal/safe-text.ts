// Controls move the cursor or retitle the window, and the bidirectional ones reorder what follows.
const UNSAFE = /[\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}]/gu;
const SHORT_ESCAPES: Record<string, string> = { "\n": "\\n", "\r": "\\r", "\t": "\\t" };

export function unicodeEscape(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
}

function escaped(character: string): string {
  return SHORT_ESCAPES[character] ?? unicodeEscape(character);
}

/** The escapes are JSON's, so a JSON text keeps its meaning. */
export function safeLine(text: string): string {
  return text.replace(UNSAFE, escaped);
}

/** Keeps line breaks and tabs. */
export function safeLines(text: string): string {
  return text.replaceAll("\r\n", "\n").replace(UNSAFE, (one) => ("\n\t".includes(one) ? one : escaped(one)));
}

/** An address that was given in the wrong place would be repeated, password and all. */
export function withoutDatabaseUrls(text: string): string {
  return text.replace(/postgres(ql)?:\/[^\s']*/g, "postgres://…");
}

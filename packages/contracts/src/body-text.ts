const CHARSET = /;\s*charset\s*=\s*"?([^\s";]+)/i;

/** The encoding in which a body is shown and searched: its declared charset, or UTF-8 if it has none that exists. */
export function encodingOf(contentType: string | null): string {
  try {
    return new TextDecoder(CHARSET.exec(contentType ?? "")?.[1]).encoding;
  } catch {
    return "utf-8";
  }
}

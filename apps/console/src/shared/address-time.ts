/** A time from the address, which anyone may have edited. */
export function timeIn(text: string | undefined): string | undefined {
  const day = /^\d{4}-\d\d-\d\d/.exec(text ?? "")?.[0];
  // A browser reads 31 November as 1 December.
  if (!text || !day || !new Date(day).toJSON()?.startsWith(day)) return undefined;
  return new Date(text).toJSON() ?? undefined;
}

/** An end of a range. What is no time stays for the server to refuse, as without it the range would be wider. */
export function boundIn(text: string | undefined): string | undefined {
  return timeIn(text) ?? text;
}

/** The date field shows whole seconds, and must not stand for a moment that it does not show. */
export function wholeSecond(at: number): string {
  return new Date(Math.floor(at / 1_000) * 1_000).toISOString();
}

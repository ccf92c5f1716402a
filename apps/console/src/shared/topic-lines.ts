/** A comma after a wildcard, or a comma and a space before another topic. Any other is part of a level. */
const LIST = /(^|\/)[>*#+]\s*,|,\s+[^\s/]*\//;

/** Several subscriptions on one line would be saved as one, which matches none of their topics. */
export function listFault(lines: readonly string[]): string | undefined {
  const list = lines.find((line) => LIST.test(line));
  return list && `“${list.slice(0, 60)}” looks like a list. Put each subscription on its own line.`;
}

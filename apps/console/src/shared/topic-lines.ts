import type { z } from "zod";
import { lines } from "../ui/field-schemas.ts";

/** A comma after a wildcard, or a comma and a space before another topic. Any other is part of a level. */
const LIST = /(^|\/)[>*#+]\s*,|,\s+[^\s/]*\//;

/** Several subscriptions on one line would be saved as one, which matches none of their topics. */
export function listFault(lines: readonly string[]): string | undefined {
  const list = lines.find((line) => LIST.test(line));
  return list && `“${list.slice(0, 60)}” looks like a list. Put each subscription on its own line.`;
}

/** A field of subscriptions, one a line. Those that are `saved` already pass as they are. */
export function subscriptionLines(saved: readonly string[] = []): z.ZodType<string[], string> {
  return lines(saved).superRefine((topics, context) => {
    const message = listFault(topics.filter((topic) => !saved.includes(topic)));
    if (message) context.addIssue({ code: "custom", message });
  });
}

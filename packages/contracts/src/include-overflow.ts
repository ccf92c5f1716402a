import { z } from "zod";

/** One schema for a body and for a query string, as a search's filter goes into both. */
export const includeOverflow = z
  .union([z.boolean(), z.stringbool({ truthy: ["true"], falsy: ["false"] })], "must be true or false")
  .optional()
  .describe("`true` takes in the failures that are in Overflow.");

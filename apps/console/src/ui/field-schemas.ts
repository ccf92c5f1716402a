import { z } from "zod";
import { type Amount, readAmount, type Scale, toAmount } from "./amount.ts";

// Each turns what a field holds into what the API takes. A codec also gives the field its saved value.

/** For an `AmountField`. `contract` is the API's schema for the figure. */
export function amount<Figure extends number | null>(
  scale: Scale,
  contract: z.ZodType<Figure>,
): z.ZodType<Figure, Amount> {
  return z.codec(z.custom<Amount>(), contract, {
    encode: (figure) => toAmount(figure as Figure, scale),
    decode(typed, { issues }) {
      const read = readAmount(typed, scale);
      if ("value" in read) return read.value;
      issues.push({ code: "custom", message: read.fault, input: typed });
      return z.NEVER;
    },
  });
}

/** For a rule about several fields. zod would skip it while any one is wrong, and all errors must show at once. */
export const EVEN_IF_INVALID = { when: (): boolean => true };

export function requiredText(message: string): z.ZodString {
  return z.string().trim().min(1, message);
}

/** An empty field stands for null. */
export const optionalText: z.ZodType<string | null, string> = z.codec(z.string(), z.string().nullable(), {
  encode: (text) => text ?? "",
  decode: (typed) => typed.trim() || null,
});

/** A name that goes into the request's path. The server cannot refuse dots alone: they lead to another route. */
export function pathName(onlyDots = "A name needs more than dots."): z.ZodString {
  return requiredText("Enter a name.").refine((name) => !/^\.\.?$/.test(name), onlyDots);
}

/** One item a line. Spaces count in an item: those that were `saved` stay, and stray new ones go. */
export function lines(saved: readonly string[] = []): z.ZodType<string[], string> {
  return z.codec(z.string(), z.array(z.string()), {
    encode: (items) => items.join("\n"),
    decode(typed) {
      const items = typed.split("\n").map((line) => (saved.includes(line) ? line : line.trim()));
      return [...new Set(items)].filter((item) => item !== "");
    },
  });
}

import { z } from "zod";
import { UnitError } from "../../units.ts";
import type { FieldUnit, Schema } from "../schema-parts.ts";

/** A fault follows the name of its key. */
type Scalar = { value: string | number | boolean } | { fault: string };

function readSwitch(text: string): Scalar {
  if (/^(true|false)$/i.test(text)) return { value: text.toLowerCase() === "true" };
  if (!/^(y|yes|on|n|no|off)$/i.test(text)) return { fault: "must be true or false." };
  return { fault: "must be true or false. YAML's versions disagree on yes, no, on and off." };
}

export function readNumber(text: string, unit: FieldUnit | undefined): Scalar {
  if (/^-?(0|[1-9]\d*)(\.\d+)?$/.test(text)) return { value: Number(text) };
  if (/^[-+]?(\d[\d\s,._']*(e[-+]?\d+)?|\.\d+|0x[\da-f]+|0o\d+)$/i.test(text))
    return {
      fault: "must be in plain digits, such as 1000 or 0.5, with no exponent, separator or leading 0.",
    };
  if (!unit) return { fault: "must be a number." };
  try {
    return { value: unit.parse(text) };
  } catch (error) {
    if (error instanceof UnitError) return { fault: `cannot be read. ${error.message}` };
    throw error;
  }
}

/** Text as the type that the schema wants. The schema itself checks the rest. */
export function readScalar(schema: Schema, text: string, unit: FieldUnit | undefined): Scalar {
  if (schema instanceof z.ZodBoolean) return readSwitch(text.trim());
  if (schema instanceof z.ZodNumber) return readNumber(text.trim(), unit);
  const choices = schema instanceof z.ZodLiteral ? [...schema.values] : [];
  return {
    value: choices.some((one) => typeof one === "number" && String(one) === text) ? Number(text) : text,
  };
}

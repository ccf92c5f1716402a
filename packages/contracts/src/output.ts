import { z } from "zod";
import { httpOutput, httpOutputInput } from "./outputs/http.ts";
import { mqttOutput, mqttOutputInput } from "./outputs/mqtt.ts";
import { postgresOutput, postgresOutputInput } from "./outputs/postgres.ts";
import { sourceOutput, sourceOutputInput } from "./outputs/source.ts";

const inputs = [httpOutputInput, postgresOutputInput, mqttOutputInput, sourceOutputInput] as const;
const types = inputs.map(({ shape }) => JSON.stringify(shape.type.value)).join(" or ");

export const outputInput = z
  .discriminatedUnion("type", inputs, {
    error: ({ code }) => (code === "invalid_union" ? `must be ${types}` : undefined),
  })
  // Without a known type no other field is looked at, though most types need this one.
  .refine((given): boolean => "url" in given, {
    path: ["url"],
    message: "is required",
    when: ({ issues }) => issues.some(({ code, path }) => code === "invalid_union" && path?.[0] === "type"),
  });
export type OutputInput = z.infer<typeof outputInput>;

export const output = z.discriminatedUnion("type", [httpOutput, postgresOutput, mqttOutput, sourceOutput]);
export type Output = z.infer<typeof output>;

export type { OutputColumn } from "./outputs/postgres.ts";

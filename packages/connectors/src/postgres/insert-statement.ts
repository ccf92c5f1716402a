import { brotliDecompressSync, gunzipSync, inflateSync } from "node:zlib";
import type { OutputColumn } from "@respool/contracts";
import { LIMITS } from "@respool/contracts";
import type { OutgoingMessage, PostgresSettings } from "@respool/core";
import { contentCodings } from "../content-coding.ts";

const UNPACKERS = new Map([
  ["gzip", gunzipSync],
  ["x-gzip", gunzipSync],
  ["deflate", inflateSync],
  ["br", brotliDecompressSync],
]);

/** A column has no header to say how it is packed. What cannot be unpacked is left for the server to refuse. */
function unpackedBody(message: OutgoingMessage): Buffer {
  try {
    return contentCodings(message).reduceRight(
      (body, coding) => UNPACKERS.get(coding)?.(body, { maxOutputLength: LIMITS.batchBytes }) ?? body,
      message.body,
    );
  } catch {
    return message.body;
  }
}

interface Statement {
  text: string;
  values: unknown[];
}

function quoted(identifier: string): string {
  return `"${identifier.replaceAll('"', '""')}"`;
}

function tableOf({ schema, table }: PostgresSettings): string {
  return schema === null ? quoted(table) : `${quoted(schema)}.${quoted(table)}`;
}

/** Rows of `name` and `type`. The server quotes each type as SQL needs it. */
export function typesStatement(settings: PostgresSettings): Statement {
  return {
    text: `select attname as name, format_type(atttypid, atttypmod) as type from pg_catalog.pg_attribute
      where attrelid = to_regclass($1) and attnum > 0 and not attisdropped`,
    values: [tableOf(settings)],
  };
}

function pathOf({ name, source }: OutputColumn): string[] {
  if (source === null) return [name];
  if (!source.startsWith("/")) return source.split(".");
  // RFC 6901, section 4.
  return source
    .split("/")
    .slice(1)
    .map((key) => key.replaceAll("~1", "/").replaceAll("~0", "~"));
}

function factOf({ name, from, source }: OutputColumn, message: OutgoingMessage): string | null {
  if (from === "id" || from === "topic") return message[from];
  if (from === "publishedAt") return new Date(message.publishedAt).toISOString();
  const header = (source ?? name).toLowerCase();
  return message.headers.find(([one]) => one.toLowerCase() === header)?.[1] ?? null;
}

/** The body goes as bytes, and only the server reads its JSON, so that no number passes through a double. */
export function insertStatement(
  settings: PostgresSettings,
  types: ReadonlyMap<string, string>,
  messages: readonly OutgoingMessage[],
): Statement {
  const isBytes = ({ from, name }: OutputColumn): boolean => from === "body" && types.get(name) === "bytea";
  const isRead = settings.columns.some(
    (one) => one.from === "field" || (one.from === "body" && !isBytes(one)),
  );
  const bodies = messages.map((message) => (isRead ? unpackedBody(message) : message.body));
  const values: unknown[] = [bodies];
  const texts = (value: (string | null)[]): string => `($${values.push(value)}::text[])`;
  const bodyText = "convert_from(m.body, 'UTF8')";

  const expressionOf = (column: OutputColumn): string => {
    // For a column that is missing, any type lets the insert report it in the server's words.
    const type = types.get(column.name) ?? "text";
    // A cast would silently cut a text that is too long, and could not read a JSON array.
    const typed = (value: string): string =>
      `(select v from json_to_record(json_build_object('v', ${value})) as r(v ${type}))`;
    if (column.from === "field") return typed(`${bodyText}::json #> ${texts(pathOf(column))}`);
    if (column.from !== "body") return typed(`${texts(messages.map((one) => factOf(column, one)))}[m.n]`);
    if (type === "bytea") {
      const packed = messages.map(({ body }) => body);
      const isSame = packed.every((body, row) => body === bodies[row]);
      return isSame ? "m.body" : `($${values.push(packed)}::bytea[])[m.n]`;
    }
    return type === "json" || type === "jsonb" ? `${bodyText}::${type}` : typed(bodyText);
  };

  const { columns } = settings;
  const names = (some: OutputColumn[]): string => some.map(({ name }) => quoted(name)).join(", ");
  const unique = names(columns.filter((column) => column.unique));
  const text = `insert into ${tableOf(settings)} (${names(columns)})
    select ${columns.map(expressionOf).join(", ")}
    from unnest($1::bytea[]) with ordinality as m(body, n) order by m.n
    ${unique && `on conflict (${unique}) do nothing`}`;
  return { text, values };
}

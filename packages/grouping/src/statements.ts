import { blankEchoes } from "./echoes.ts";
import { type Field, isErrorCode, messageFields, outline, traceFields } from "./fields.ts";
import { findJson, readJson } from "./json.ts";
import { findHtml, findXml, htmlText, xmlFields } from "./markup.ts";
import { proseTemplate } from "./prose.ts";
import { withoutFrames } from "./stack-trace.ts";

/** A message may hold a document that holds a message. Deeper than this it is read as plain text. */
const MAX_NESTING = 4;
const THROWN = /^(?:Caused by: )?[\w.$]*(?:Error|Exception)\b/;
const WHOLLY_QUOTED = /^"(?:[^"\\]|\\.)*"$/;

/** The templates of the separate things an error says: its lines, or the messages of its document. */
export function statementsOf(error: string, depth = 0): string[] {
  const text = error.trim();
  if (depth >= MAX_NESTING) return proseStatements(text);
  if (WHOLLY_QUOTED.test(text)) return fieldStatements(readJson(text, 0).fields, depth);
  if (findJson(text) === 0) return jsonStatements(text, 0, depth);

  const html = findHtml(text);
  const page = html === -1 ? [] : statementsOf(htmlText(text.slice(html)), depth + 1);
  if (page.length > 0) return [...proseStatements(text.slice(0, html)), ...page];

  const xml = findXml(text);
  const xmlMessages = xml === -1 ? [] : messageFields(xmlFields(text.slice(xml)));
  if (xmlMessages.length > 0) {
    return [...proseStatements(text.slice(0, xml)), ...fieldStatements(xmlMessages, depth)];
  }

  const plain = blankEchoes(withoutFrames(text));
  const json = findJson(plain);
  return json === -1 ? proseStatements(plain) : jsonStatements(plain, json, depth);
}

/** Repeats are dropped, so that one invalid item and twenty invalid items are one cause. */
export function joinStatements(statements: readonly string[]): string {
  return [...new Set(statements)]
    .map((statement, index, all) => {
      if (index === all.length - 1) return statement;
      return statement.endsWith(":") ? `${statement} ` : `${statement} · `;
    })
    .join("");
}

function proseStatements(text: string): string[] {
  return proseTemplate(text)
    .split("\n")
    .map((line) => line.trim())
    .filter((line) => line !== "");
}

function jsonStatements(text: string, start: number, depth: number): string[] {
  const { fields, end } = readJson(text, start);
  const messages = messageFields(fields);
  // Inside a sentence, a document without a message is the rejected input, whose values vary.
  const document =
    messages.length > 0
      ? fieldStatements(messages, depth)
      : (fields.length > 0 ? outline(fields, start === 0) : [text.slice(start, end)]).flatMap(
          proseStatements,
        );
  const said = (line: string): boolean => messages.some((field) => line.includes(field.text));
  const traced = traceFields(fields)
    .flatMap((field) => withoutFrames(field.text).split("\n"))
    .filter((line) => THROWN.test(line) && !said(line))
    .flatMap((line) => statementsOf(line, depth + 1));
  return [
    ...proseStatements(text.slice(0, start)),
    ...document,
    ...traced,
    ...statementsOf(text.slice(end), depth + 1),
  ];
}

function fieldStatements(fields: readonly Field[], depth: number): string[] {
  return fields.flatMap((field) => (isErrorCode(field) ? [field.text] : statementsOf(field.text, depth + 1)));
}

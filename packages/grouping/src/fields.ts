import { CODE_SHAPE } from "./codes.ts";

/** One scalar of a JSON or XML document. */
export type Field = {
  /** The names that lead to it, outermost first. */
  readonly path: readonly string[];
  readonly text: string;
  readonly isString: boolean;
  /** The document ended in the middle of it. */
  readonly isCut: boolean;
};

const MESSAGE_NAME =
  /^(?:err|details?|title|summary|type|kind|causes?|problem|keyword|faultstring|statustext|(?:error|exception)(?:type|name|class|text|details?|summary))$|(?:messages?|msg|errors?|exception|description|reason)$/;
const CODE_NAME =
  /^(?:(?:err|error|errorsub|sub|status|http|httpstatus|response|result|reason|decline|fault|failure|return|exit|sql|pg|vendor|native)?code|(?:http)?status|err(?:or)?(?:no|num|number)|sqlstate|hresult|error)$/;
/** What stands under these names is the sender's data or the server's bookkeeping, whatever it looks like. */
const DATA_NAME =
  /^(?:input|values?|(?:rejected|invalid|attempted)value|received|actual|given|got|payload|request|record|headers|params?|ctx|path|loc|locations|field|property|instance|stack|stacktrace|trace|traceback|backtrace)$/;
const TRACE_NAME = /^(?:stack|stacktrace|trace|traceback|backtrace)$/;
const PROBLEM_LIST_NAME = /(?:errors?|details|fields|issues|violations|problems|messages)$/;
const COMPLAINT =
  /\b(?:not|no|cannot|must|should|invalid|required|missing|failed|denied|expired|exceeded|too|already|unable|unknown|unavailable|declined|rejected|refused|timed out)\b/i;
const SHORT_CODE = /^(?:-?\d{1,6}|[A-Z]{1,8}[-_]?\d{1,6}|\d\d[A-Z\d]{3})$/;
const PROBLEM_TYPE_URL = /^https?:\/\//;

/** The fields that say what went wrong, in the order of the document. */
export function messageFields(fields: readonly Field[]): Field[] {
  const messages = fields.filter(isMessage).map(withProblemName);
  // A status alone says too little: the difference between two such answers is in their other fields.
  if (messages.every(isGeneric)) return [];
  const last = messages.at(-1);
  if (!last?.isCut) return messages;

  const whole = messages.slice(0, -1);
  return whole.some((field) => field.text.startsWith(last.text)) ? whole : messages;
}

/** The stack traces of a document. Beside a general message, they alone may hold the reason. */
export function traceFields(fields: readonly Field[]): Field[] {
  return fields.filter(
    (field) => TRACE_NAME.test(nameOf(field)) && field.text.includes("\n") && !field.isCut,
  );
}

/** Figures that name the error instead of measuring something, such as `"status": 503`. */
export function isErrorCode(field: Field): boolean {
  return CODE_NAME.test(nameOf(field)) && (SHORT_CODE.test(field.text) || CODE_SHAPE.test(field.text));
}

/** A line for each field of a document in which no message was recognised. */
export function outline(fields: readonly Field[], keepWords: boolean): string[] {
  const lines = fields.map((field) => {
    const name = field.path.at(-1);
    if (isErrorCode(field)) return `code ${field.text}`;
    const text = (keepWords && !isData(field)) || isMessage(field) ? field.text : '""';
    return name === undefined ? text : `${name}: ${text}`;
  });
  return [...new Set(lines)];
}

function isMessage(field: Field): boolean {
  if (isData(field)) return false;
  if (isErrorCode(field)) return true;
  if (!field.isString || field.text === "") return false;

  const name = nameOf(field);
  if (MESSAGE_NAME.test(name) || CODE_NAME.test(name)) return true;
  if (name === "name") return /(?:Error|Exception)$/.test(field.text);
  if (!field.text.includes(" "))
    return PROBLEM_LIST_NAME.test(nameOf(field, 1)) && COMPLAINT.test(field.text);
  return COMPLAINT.test(field.text) || /errors$/.test(nameOf(field, 1));
}

function isGeneric(field: Field): boolean {
  return /^(?:[1-5]\d\d|-?[01]|error|fail|failed|failure)$/i.test(field.text);
}

function isData(field: Field): boolean {
  return field.path.some((name) => DATA_NAME.test(normalised(name)));
}

/** RFC 9457 names the kind of problem by a URL, which as a URL would become a placeholder. */
function withProblemName(field: Field): Field {
  if (nameOf(field) !== "type" || !PROBLEM_TYPE_URL.test(field.text)) return field;
  return { ...field, text: field.text.split(/[/#]/).findLast((part) => part !== "") ?? "" };
}

function nameOf(field: Field, levelsUp = 0): string {
  return normalised(field.path.at(-1 - levelsUp) ?? "");
}

function normalised(name: string): string {
  return name.toLowerCase().replace(/[-_ ]/g, "");
}

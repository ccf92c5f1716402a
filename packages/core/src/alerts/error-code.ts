import { constants } from "node:os";

const MOST_CODES = 3;
const SYSTEM_CODES = [...Object.keys(constants.errno), "ENOTFOUND", "EAI_AGAIN"].join("|");
const FAULT_WORD =
  /(?:^|_)(?:err|error|not|no|invalid|bad|missing|unknown|failed|failure|denied|declined|refused|rejected|expired|exceeded|exhausted|insufficient|timeout|unavailable|unauthori[sz]ed|unauthenticated|forbidden|conflict|duplicate|exists)(?:_|$)/i;

/** Only shapes that no name or other value has: a template keeps every unquoted word of its error. */
const CODE = new RegExp(
  [
    String.raw`\bHTTPS?(?:/[\d.]{1,3}| Error)?[ _-]?[1-5]\d\d\b`,
    String.raw`\b[Ss]tatus(?: ?[Cc]ode)?[ :=]{1,2}[1-5]\d\d\b`,
    String.raw`\b(?:SQLSTATE|SQLState|sqlstate)(?:\[\d[\dA-Z]{4}\]|\[[A-Z]{1,2}\d{3,4}\]|[ :=]{1,2}(?=[A-Z]{0,2}\d)[\dA-Z]{5}\b)`,
    String.raw`\b(?:[Ee]rrno|WinError|[Ee]rror(?: ?[Cc]ode)?|ERROR)[ :=]{1,2}-?\d{1,5}\b`,
    String.raw`\b(?:(?:ORA|PLS|TNS)-\d{5}|(?:E|TS|CS|AADSTS)\d{4,6}|${SYSTEM_CODES})\b`,
    String.raw`\b(?:ERR?|SQLITE|UND_ERR)_[A-Z_]{3,60}\b`,
    String.raw`\b[A-Z][A-Za-z]{1,60}(?:Error|Exception|Fault)\b`,
    "(?<=^|· |: )(?<symbol>[A-Z]{2,20}(?:_[A-Z]{2,20}){1,5}|[a-z]{2,20}(?:_[a-z]{2,20}){1,5})(?=$| ·|:)",
  ].join("|"),
  "g",
);

/** The codes and exception types in an error's template, as in `HTTP 500, KeyError`; or null if it has none. */
export function errorCode(template: string): string | null {
  const codes = [...template.matchAll(CODE)]
    .filter(({ groups }) => groups?.symbol === undefined || FAULT_WORD.test(groups.symbol))
    .map(([code]) => code);
  return [...new Set(codes)].slice(0, MOST_CODES).join(", ") || null;
}

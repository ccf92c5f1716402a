const SQL_OBJECT = "(?:table|column|relation|schema|sequence|view)";
const OBJECT = `(?:${SQL_OBJECT}|index|database|function|field|property|key|queue|topic)`;
const NAME = String.raw`[\p{L}_$][\p{L}\p{N}_$.]{0,127}(?<!\.)`;
const ENDS_CLAUSE = String.raw`$|[,;:)]|\.(?:\s|$)| \(| because`;
const LACK = "(?:[Nn]o such|[Uu]nknown|[Mm]issing|[Dd]uplicate|[Aa]mbiguous|[Uu]nexpected|required)";

/**
 * Phrases in which programs repeat their input without quotes, or with quotes that cannot be paired.
 * Each pattern matches the lead-in as group 1, followed by the input.
 */
const ECHOES: readonly RegExp[] = [
  // Rows and keys, in any language: `DETAIL: Failing row contains (…)`, `Key (a, b)=(1, 2)`.
  /(\brow contains )\(.*/g,
  /^(D[EÉ]TAIL\s?:[\p{L} ]{1,60} )\([^()\n]{0,200},(?![^()\n]{0,200}\)=).*/gmu,
  /(\()[^()\n]{1,200}(?=\)=\()/g,
  /(\)=\().{0,300}(?=\))/g,
  // Parsers that show the text around the fault.
  /(\btoken )'.{1,2}', .{0,60}?(?= is not valid JSON)/gs,
  /(\bJSON data, line \d{1,9}: ).*/g,
  /(\binput_value=).{0,200}?(?=, input_type=)/g,
  /(\bregular expression: )\/.{0,200}\/[a-z]{0,8}(?=: )/g,
  /(\b[Cc]annot convert )(?!undefined |null |an? ).{1,100}?(?= to an? [A-Z])/g,
  // A name after its kind: `no such column: qty`, `denied for table orders`, `no column named qty`.
  nameBetween(String.raw`\b${LACK} ${OBJECT}(?: name)?: `, ENDS_CLAUSE),
  nameBetween(String.raw`\b(?:(?:for|on|drop|[Uu]nknown|,) ${SQL_OBJECT}|${OBJECT} named) `, ENDS_CLAUSE),
  nameBetween(
    String.raw`\b${SQL_OBJECT} `,
    String.raw` (?:has (?:no|\d)|already exists|does not exist|depends on)`,
  ),
  nameBetween(String.raw`\bfunction `, String.raw`\([^()\n]{0,200}\) does not exist`),
  nameBetween(String.raw`\benum constant `, "$"),
  /(\b(?:UNIQUE|NULL|CHECK) constraint failed: ).+/g,
  // An expression of the failing program: `order.total is not a function`.
  nameBetween("Error: |^", " is not (?:defined|a function|a constructor|iterable)"),
];

/** Offered only when a similar name happens to exist. */
const SUGGESTION = /\.? Did you mean\b[^?\n]{1,100}\?/g;

/** Puts an empty quotation in place of each echo, so that it becomes a placeholder like any quotation. */
export function blankEchoes(text: string): string {
  return ECHOES.reduce((rest, echo) => rest.replace(echo, '$1""'), text.replace(SUGGESTION, ""));
}

function nameBetween(lead: string, tail: string): RegExp {
  return new RegExp(`(${lead})${NAME}(?=${tail})`, "gmu");
}

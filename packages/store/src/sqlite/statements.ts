import type { ColumnDefinition, Database } from "better-sqlite3";

const MOST_STATEMENTS = 1_000;

export type Execute = (parameters: readonly unknown[]) => { rows: unknown[]; numAffectedRows?: bigint };

// Handing values to and from the addon, and looping over a row's keys, cost more than SQLite's own work.
// So each statement gets small functions of its own. Their source holds nothing but column names from
// the store's own queries.
//
// With the addon's own rows and a plain loop, publishing, claiming and settling 1 KiB messages takes about 30% more
// CPU time behind a backlog, and 6% more without one. The rows as one text, the generated row builder and the
// generated loop each save 5% to 9% behind a backlog.

/**
 * A statement that fails takes its whole transaction with it. Unless it is told so, SQLite copies each page
 * that a statement changes, to be able to undo that one alone.
 */
function withoutOwnUndo(text: string): string {
  return text.replace(/^(insert|update) (?!or )/, "$1 or fail ");
}

function rowBuilder(columns: readonly string[]): (values: unknown) => unknown {
  const fields = columns.map((name, index) => `${JSON.stringify(name)}: values[${index}]`);
  return new Function("values", `return { ${fields.join()} };`) as (values: unknown) => unknown;
}

/**
 * Has all rows cross as one text, and each binary column as one buffer, of which the rows get slices.
 * SQLite keeps a subquery's order for aggregates of these kinds.
 */
function compileQuery(database: Database, text: string, columns: ColumnDefinition[]): Execute {
  const rowOf = rowBuilder(columns.map(({ name }) => name));
  const values = columns.map(({ name, type }) => (type === "BLOB" ? `length("${name}")` : `"${name}"`));
  const binary = [...columns.entries()].filter(([, { type }]) => type === "BLOB");
  const joined = binary.map(([, { name }]) => `, cast(group_concat("${name}", '') as blob)`).join("");
  const statement = database
    .prepare<unknown[], [string, ...(Buffer | null)[]]>(
      `select json_group_array(json_array(${values.join()}))${joined} from (${text})`,
    )
    .raw();
  return (parameters) => {
    const [json = "[]", ...buffers] = statement.get(parameters) ?? [];
    const rows: unknown[][] = JSON.parse(json);
    for (const [place, [column]] of binary.entries()) {
      const bytes = buffers[place] ?? Buffer.alloc(0);
      let end = 0;
      for (const row of rows) {
        const length = row[column];
        if (typeof length !== "number") continue;
        end += length;
        row[column] = bytes.subarray(end - length, end);
      }
    }
    return { rows: rows.map(rowOf) };
  };
}

function compile(database: Database, text: string): Execute {
  const statement = database.prepare(withoutOwnUndo(text));
  if (!statement.reader)
    return (parameters) => ({ rows: [], numAffectedRows: BigInt(statement.run(parameters).changes) });
  if (statement.readonly) return compileQuery(database, text, statement.columns());
  const rowOf = rowBuilder(
    statement
      .raw()
      .columns()
      .map(({ name }) => name),
  );
  return (parameters) => ({ rows: statement.all(parameters).map(rowOf) });
}

function compileForEach(
  database: Database,
  text: string,
  columns: readonly string[],
  rowsPerRun: number,
): (rows: readonly object[]) => void {
  const values = Array.from({ length: rowsPerRun }, (_, row) =>
    columns.map((name) => `rows[at + ${row}][${JSON.stringify(name)}]`),
  );
  const run = new Function(
    "statement",
    "rows",
    `for (let at = 0; at < rows.length; at += ${rowsPerRun}) statement.run(${values.join()});`,
  );
  const statement = database.prepare(withoutOwnUndo(text));
  return (rows) => run(statement, rows);
}

function remembered<Compiled>(): (text: string, compileIt: () => Compiled) => Compiled {
  const known = new Map<string, Compiled>();
  return (text, compileIt) => {
    if (known.size >= MOST_STATEMENTS) known.clear();
    const compiled = known.get(text) ?? compileIt();
    known.set(text, compiled);
    return compiled;
  };
}

/** Prepares each statement once. */
export class Statements {
  readonly #database: Database;
  readonly #single = remembered<Execute>();
  readonly #forEach = remembered<(rows: readonly object[]) => void>();

  constructor(database: Database) {
    this.#database = database;
  }

  execute(text: string, parameters: readonly unknown[]): ReturnType<Execute> {
    return this.#single(text, () => compile(this.#database, text))(parameters);
  }

  /** Runs it for each `rowsPerRun` rows, with those of their columns as its parameters. */
  runForEach(text: string, columns: readonly string[], rows: readonly object[], rowsPerRun = 1): void {
    this.#forEach(text, () => compileForEach(this.#database, text, columns, rowsPerRun))(rows);
  }
}

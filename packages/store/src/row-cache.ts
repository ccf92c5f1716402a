/** How one table's rows become records and back. */
export interface RowMapping<Loaded, Row> {
  load(id: number): Promise<Row | undefined>;
  toRecord(row: Row): Promise<Loaded> | Loaded;
  /** The columns that may change. */
  toRow(record: Loaded): Partial<Row>;
  save(record: Loaded, changed: Partial<Row>): Promise<void>;
}

/**
 * The records of one table that a transaction has loaded. Operations change them in place; each is read
 * once and written once, however many operations share the commit.
 */
export class RowCache<Loaded extends { id: number }, Row extends { id: number }> {
  readonly #mapping: RowMapping<Loaded, Row>;
  readonly #loaded = new Map<number, { record: Loaded; before: Partial<Row> }>();

  constructor(mapping: RowMapping<Loaded, Row>) {
    this.#mapping = mapping;
  }

  has(id: number): boolean {
    return this.#loaded.has(id);
  }

  /** For a loop that cannot afford an `await` for each record. It must have been loaded. */
  loaded(id: number): Loaded {
    const known = this.#loaded.get(id);
    if (!known) throw new Error(`The row ${id} has not been loaded.`);
    return known.record;
  }

  async find(id: number): Promise<Loaded | null> {
    const known = this.#loaded.get(id);
    if (known) return known.record;
    const row = await this.#mapping.load(id);
    return row ? this.adopt(row) : null;
  }

  async get(id: number): Promise<Loaded> {
    const record = await this.find(id);
    if (!record) throw new Error(`The store refers to a row ${id} that is not there.`);
    return record;
  }

  /** The record for a row that a query found. If it is loaded already, that one is newer than the row. */
  async adopt(row: Row): Promise<Loaded> {
    const known = this.#loaded.get(row.id);
    if (known) return known.record;
    const record = await this.#mapping.toRecord(row);
    this.#loaded.set(row.id, { record, before: row });
    return record;
  }

  async adoptAll(rows: readonly Row[]): Promise<Loaded[]> {
    const records: Loaded[] = [];
    for (const row of rows) records.push(await this.adopt(row));
    return records;
  }

  async flush(): Promise<void> {
    for (const loaded of this.#loaded.values()) {
      const { record, before } = loaded;
      const row = this.#mapping.toRow(record);
      const changed: Partial<Row> = {};
      for (const column in row) if (row[column] !== before[column]) changed[column] = row[column];
      if (Object.keys(changed).length === 0) continue;
      await this.#mapping.save(record, changed);
      loaded.before = row;
    }
  }
}

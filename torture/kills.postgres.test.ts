import { newSchema } from "@respool/testing/shared-postgres";
import { test } from "vitest";
import { Random } from "./random.ts";
import { PROTOCOLS } from "./senders.ts";
import { Series, STORES } from "./series.ts";

/** To be quick, the stores share the aims. The long form gives each all six. */
const AIMS = {
  SQLite: ["publishing", "cause replay", "trimming"],
  PostgreSQL: ["settling", "failing", "log replay"],
} as const;

// At once, because much of each is waiting: for receipts to lapse, and for a killed node to be given up.
test.concurrent.for(STORES)(
  "G1 to G5, G7, G9: seven kills on %s violate nothing in the ledger",
  { timeout: 300_000 },
  async (store, { expect, onTestFinished }) => {
    const schema = await newSchema();
    onTestFinished(schema.remove);
    const series = new Series(store, schema.url, new Random(`8480 ${store}`));
    onTestFinished(() => series.installation.remove());

    await series.run(1, AIMS[store]);

    const { violations, lines } = series.ledger;
    expect([...violations]).toEqual([]);
    expect(new Set(series.kills.map(({ moment }) => moment))).toEqual(
      new Set(["first start", ...AIMS[store], "recovery", ...(store === "SQLite" ? ["migrate"] : [])]),
    );
    const confirmed = lines.filter(({ publish }) => publish === "confirmed");
    expect(new Set(confirmed.map(({ protocol }) => protocol))).toEqual(new Set(PROTOCOLS));
  },
);

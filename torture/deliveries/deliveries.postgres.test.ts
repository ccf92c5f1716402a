import { newSchema } from "@respool/testing/shared-postgres";
import { test } from "vitest";
import { Random } from "../random.ts";
import { STORES } from "../series.ts";
import { runScenarios } from "./deliveries.ts";

test.concurrent.for(STORES)(
  "G11, G12: poison, a rate limit, cancels and trims violate nothing across a kill on %s",
  { timeout: 300_000 },
  async (store, { expect, onTestFinished }) => {
    const schema = await newSchema();
    onTestFinished(schema.remove);

    const database = store === "SQLite" ? undefined : schema.url;
    const { violations, counts } = await runScenarios(new Random(`8480 ${store}`), 1, database);

    expect(violations).toEqual([]);
    expect(Object.keys(counts).sort()).toEqual([
      "Crashes of a consumer",
      "Kills",
      "Replays cancelled",
      "Replays into a broken destination",
      "Requests answered 429",
      "Trims during a log replay",
    ]);
  },
);

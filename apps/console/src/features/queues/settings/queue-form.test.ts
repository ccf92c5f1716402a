import { outputInput, queueSettings } from "@respool/contracts";
import { set } from "react-hook-form";
import { expect, test } from "vitest";
import { outputValuesOf } from "./output-values.ts";
import { NEW_QUEUE, queueChangesOf, queueSchemaOf, queueValuesOf, type Saved } from "./queue-form.ts";
import { SECTIONS, SYNTAX, TYPE } from "./sections.ts";

const PUSHING: Saved = {
  ...NEW_QUEUE,
  name: "orders",
  subscriptions: ["orders/>", "spaced "],
  output: {
    type: "http",
    url: "http://billing.test/in",
    name: "billing.test",
    timeoutMs: 10_000,
    concurrency: 16,
    downAfter: 20,
    perSecond: null,
    slowed: null,
    giveUpAfterMs: 86_400_000,
    headerNames: ["Authorization", "X-Old"],
    hasSecret: true,
    down: null,
  },
};

/** What the form makes of `typed`, which is by the fields' names. */
function read(typed: Record<string, unknown>, saved: Saved) {
  const values = queueValuesOf(saved);
  for (const [name, value] of Object.entries(typed)) set(values, name, value);
  const issues = queueSchemaOf(saved).safeParse(values).error?.issues ?? [];
  const errors = issues.map(({ path }) => path.join(".")).sort();
  return { ...queueChangesOf(saved, values, queueValuesOf(saved)), errors };
}

function changes(typed: Record<string, unknown>, saved = PUSHING) {
  const { patch, errors } = read(typed, saved);
  return { patch, errors };
}

test("a new queue's form shows the server's defaults", () => {
  expect(read({}, NEW_QUEUE).after).toEqual({ ...queueSettings.parse({}), subscriptions: [], output: {} });
  for (const [type, url] of [
    ["http", "http://billing.test"],
    ["mqtt", "mqtt://plant.test"],
  ] as const) {
    const { after } = read({ output: outputValuesOf(null, type), "output.url": url }, NEW_QUEUE);
    expect({ type, ...after.output }).toEqual({ ...outputInput.parse({ type, url }), name: null });
  }
});

test("every setting has a field", () => {
  const covered = new Set(SECTIONS.flatMap(({ settings }) => settings.map(({ path }) => path.split(".")[0])));
  const without = Object.keys(queueSettings.shape).filter((key) => !covered.has(key));
  expect(without).toEqual([TYPE.path, SYNTAX.path]);
});

test("what was touched and is the same again is no change", () => {
  const typed = { retryDelayMs: { text: "1000", unit: "ms" }, "output.name": "", "output.secret": "" };
  expect(changes({ ...typed, subscriptions: " orders/>\n\nspaced \n" })).toEqual({ patch: {}, errors: [] });
});

test("a change names only its own field", () => {
  const typed = { "expiry.ttlCeilingMs": { text: "2", unit: "hours" }, "output.url": "http://b.test" };
  expect(changes(typed).patch).toEqual({
    expiry: { ttlCeilingMs: 7_200_000 },
    output: { url: "http://b.test" },
  });
});

test("secrets are replaced or removed one by one", () => {
  const headers = [
    { name: "authorization", value: "Bearer new" },
    { name: "", value: "" },
  ];
  const typed = {
    "output.headers": headers,
    "output.removedHeaders": ["X-Old"],
    "output.removeSecret": true,
  };
  expect(changes(typed).patch).toEqual({
    output: { secret: null, headers: { Authorization: "Bearer new", "X-Old": null } },
  });
});

test("taking the output away forgets what was typed for it", () => {
  expect(changes({ "output.type": "consumers", "output.secret": "s", "output.url": "" })).toEqual({
    patch: { output: null },
    errors: [],
  });
});

test("each fault is filed under its field", () => {
  const typed = {
    name: "orders",
    maxAttempts: { text: "0", unit: "attempts" },
    "output.type": "http",
    "output.headers": [{ name: "A", value: "" }],
  };
  expect(changes(typed, NEW_QUEUE).errors).toEqual(["maxAttempts", "output.headers.0", "output.url"]);
});

test("an output of another type starts afresh, and takes only its own fields", () => {
  const typed = { url: "mqtt://plant.test", qos: "2", table: "orders", secret: "s", password: "p" };
  expect(changes({ output: { ...outputValuesOf(PUSHING.output, "mqtt"), ...typed } }).patch).toEqual({
    output: { type: "mqtt", url: "mqtt://plant.test", qos: 2, password: "p" },
  });
  expect(changes({ output: outputValuesOf(PUSHING.output, "postgres") }).errors).toEqual([
    "output.columns.0.name",
    "output.table",
    "output.url",
  ]);
});

import { outputInput, queueSettings } from "@respool/contracts";
import { expect, test } from "vitest";
import { SYNTAX, TYPE } from "./access-settings.ts";
import { changesOf } from "./changes.ts";
import { OUTPUT_DEFAULTS, QUEUE_DEFAULTS, TYPE_DEFAULTS } from "./defaults.ts";
import { type Draft, EMPTY_DRAFT, NEW_QUEUE, type Saved } from "./draft.ts";
import { SECTIONS } from "./sections.ts";

const PUSHING: Saved = {
  ...NEW_QUEUE,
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

function changes(draft: Partial<Draft>, saved = PUSHING) {
  return changesOf(saved, { ...EMPTY_DRAFT, ...draft });
}

test("a new queue's form shows the server's defaults", () => {
  const required = { type: "http", url: "http://billing.test" };
  expect(QUEUE_DEFAULTS).toEqual(queueSettings.parse({}));
  expect({ ...required, ...OUTPUT_DEFAULTS }).toEqual(outputInput.parse(required));
  const mqtt = { type: "mqtt", url: "mqtt://plant.test" };
  expect({ ...mqtt, ...OUTPUT_DEFAULTS, ...TYPE_DEFAULTS.mqtt }).toEqual(outputInput.parse(mqtt));
});

test("every setting has a field", () => {
  const covered = new Set(SECTIONS.flatMap(({ settings }) => settings.map(({ path }) => path.split(".")[0])));
  const without = Object.keys(queueSettings.shape).filter((key) => !covered.has(key));
  expect(without).toEqual([TYPE.path, SYNTAX.path]);
});

test("what was touched and is the same again is no change", () => {
  const entries = { retryDelayMs: { text: "1000", unit: "ms" }, "output.name": "" };
  expect(changes({ entries, subscriptions: " orders/>\n\nspaced \n", hasOutput: true, secret: "" })).toEqual({
    patch: {},
    faults: {},
  });
});

test("a change names only its own field", () => {
  const entries = { "expiry.ttlCeilingMs": { text: "2", unit: "hours" }, "output.url": "http://b.test" };
  expect(changes({ entries }).patch).toEqual({
    expiry: { ttlCeilingMs: 7_200_000 },
    output: { url: "http://b.test" },
  });
});

test("secrets are replaced or removed one by one", () => {
  const newHeaders = [
    { name: "authorization", value: "Bearer new" },
    { name: "", value: "" },
  ];
  expect(changes({ newHeaders, removedHeaders: ["X-Old"], removeSecret: true }).patch).toEqual({
    output: { secret: null, headers: { Authorization: "Bearer new", "X-Old": null } },
  });
});

test("taking the output away forgets what was typed for it", () => {
  expect(changes({ hasOutput: false, secret: "s", entries: { "output.url": "" } })).toEqual({
    patch: { output: null },
    faults: {},
  });
});

test("each fault is filed under its field", () => {
  const entries = { maxAttempts: { text: "0", unit: "attempts" } };
  const { faults } = changes({ hasOutput: true, entries, newHeaders: [{ name: "A", value: "" }] }, NEW_QUEUE);
  expect(Object.keys(faults).sort()).toEqual(["maxAttempts", "output.headers.0", "output.url"]);
});

test("an output of another type starts afresh, and takes only its own fields", () => {
  const entries = { "output.url": "mqtt://plant.test", "output.qos": "2", "output.table": "orders" };
  expect(changes({ outputType: "mqtt", entries, secret: "s", password: "p" }).patch).toEqual({
    output: { type: "mqtt", url: "mqtt://plant.test", qos: 2, password: "p" },
  });
  expect(Object.keys(changes({ outputType: "postgres" }).faults).sort()).toEqual([
    "output.columns.0.name",
    "output.table",
    "output.url",
  ]);
});

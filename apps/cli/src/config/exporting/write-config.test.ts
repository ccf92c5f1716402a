// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are the file's own variables
import { name } from "@respool/contracts";
import { serverForTest } from "@respool/testing/start-in-process";
import fc from "fast-check";
import { expect, test } from "vitest";
import { applyTo, configOf, httpTargetOf } from "../../testing/config-for-test.ts";
import { presentItems } from "../target.ts";
import { writeConfig } from "./write-config.ts";

const AWKWARD = [
  "no",
  "null",
  "1e3",
  "007",
  "<<",
  "__proto__",
  "*",
  ">",
  "!a",
  "#",
  "a: b",
  " a ",
  "$${A}",
  "“a”",
  "a\u00a0b",
  "заказы",
  "счета",
  "a//b",
  "\u202e",
];

const EVERYTHING = {
  maxSpoolMb: 0.1,
  overflow: { days: 1.5 },
  replayLog: {},
  sources: {
    old: { type: "activemq", url: "stomp://127.0.0.1:1", queue: "DLQ", draining: false, password: "hunter2" },
  },
  webhooks: { ops: { url: "http://127.0.0.1:1/hunter2", kinds: ["filling"] } },
  clientProfiles: { workers: { members: ["no"] } },
  queues: {
    held: { outgoing: false, retryDelayMs: 90_000, maxRetryDelayMs: 0, maxAttempts: Number.MAX_SAFE_INTEGER },
    mqtt: {
      output: {
        type: "mqtt",
        url: "mqtt://127.0.0.1:1",
        version: "3.1.1",
        username: "u",
        password: "hunter2",
      },
    },
    table: {
      output: {
        type: "postgres",
        url: "postgres://u@127.0.0.1:1/d",
        table: "t",
        columns: [{ name: "id", unique: true }],
      },
    },
    ...Object.fromEntries(
      AWKWARD.map((text) => [
        text,
        {
          subscriptions: [text, "a\n\tb"],
          output: { type: "http", url: "http://127.0.0.1:1", secret: "hunter2" },
        },
      ]),
    ),
  },
};

test.each(["yaml", "json"] as const)(
  "an export as %s changes nothing, and builds the same on an empty server",
  async (format) => {
    const first = httpTargetOf(await serverForTest());
    const second = httpTargetOf(await serverForTest());
    await applyTo(first, EVERYTHING);
    const { text, variables } = writeConfig((await first.read("default"))?.items ?? [], format);
    expect(text).not.toMatch(/hunter2|whenFull|\u202e/);
    expect(text).toMatch(/retryDelayMs"?: "?90s/);
    expect(new Set(variables).size).toBe(AWKWARD.length + 3);

    const env = Object.fromEntries(variables.map((one) => [one, "hunter2"]));
    env.WEBHOOK_OPS_URL = EVERYTHING.webhooks.ops.url;
    expect(await applyTo(first, text, env)).toBe("Nothing to change: the server matches f.");
    await applyTo(second, text, env);
    expect(await applyTo(second, EVERYTHING)).toBe("Nothing to change: the server matches f.");
  },
);

test("any name is read back as it was written", () => {
  const unit = fc.oneof(
    fc.constantFrom(...AWKWARD, ..."-:\"'\\{}[],&%@` \u2028\ufeff\ufffd"),
    fc.string({ unit: "binary", maxLength: 1 }),
  );
  const names = fc.string({ unit, maxLength: 4 }).filter((text) => name.safeParse(text).success);
  const property = fc.property(names, fc.constantFrom("yaml", "json"), (text, format) => {
    const profile = {
      name: text,
      members: [text],
      deliverToOne: false,
      deliverToOneOverride: true,
      localPriority: 1,
      networkPriority: null,
    };
    const none = { workspace: [], "replay-log": [], source: [], queue: [], webhook: [] };
    const written = writeConfig(presentItems("default", { ...none, "client-profile": [profile] }), format);
    expect(configOf(written.text).declared[1]).toMatchObject({ name: text, input: { members: [text] } });
  });
  fc.assert(property, { numRuns: 200, seed: 1 });
});

import fc from "fast-check";
import { expect, test } from "vitest";
import { errorTemplate } from "./error-template.ts";

const RUNS = { seed: 1, numRuns: 300 };
const PLACEHOLDER = /‹(?:value|number|id|time|duration|size|address|email|url|path)›/g;

const syntax = fc.constantFrom(
  ...["‹", "›", "‹fake›", "\\u2039", "&#8249;", '"', "'", "\\", "\n", " at ", "1", "/a", "}", "\ud83d"],
  ...['{"message":"', '{"code":', "<html>", "<p>", "<Error><Message>", "</", "HTTP 500: "],
);
const anyText = fc
  .array(fc.oneof(syntax, fc.string({ unit: "binary" })), { maxLength: 80, size: "max" })
  .map((parts) => parts.join(""));
const date = fc.date({ min: new Date(0), max: new Date("2100-01-01"), noInvalidDate: true });
const id = fc.oneof(
  fc.uuid(),
  fc.ulid(),
  fc.nat().map(String),
  fc.nat().map((n) => `0x${n.toString(16)}`),
);
const scalar = fc.oneof(
  id,
  fc.double().map(String),
  date.map((value) => value.toISOString()),
  date.map((value) => value.toUTCString()),
  fc.ipV4(),
  fc.nat().map((n) => `${n}ms`),
  fc.nat().map((n) => `ann${n}@example.com`),
);

test("any text gives a short, well-formed line whose only angle marks are placeholders", () => {
  fc.assert(
    fc.property(anyText, (error) => {
      const template = errorTemplate(error);
      expect(template.length).toBeLessThanOrEqual(400);
      expect(template.isWellFormed()).toBe(true);
      expect(template.replace(PLACEHOLDER, "")).not.toMatch(/[‹›\n]/);
    }),
    RUNS,
  );
});

test("one slot gets one placeholder, whatever the shape of its value", () => {
  fc.assert(
    fc.property(id, scalar, (order, input) => {
      expect(errorTemplate(`order ${order} refused, got ${input} instead`)).toBe(
        "order ‹id› refused, got ‹value› instead",
      );
    }),
    RUNS,
  );
});

test("the length of a list makes no difference", () => {
  fc.assert(
    fc.property(fc.array(id, { minLength: 1 }), (ids) => {
      expect(errorTemplate(`unknown lots: ${ids.join(", ")}`)).toBe("unknown lots: ‹value›");
    }),
    RUNS,
  );
});

test("an answer keeps its status, whatever its body", () => {
  fc.assert(
    fc.property(fc.integer({ min: 100, max: 599 }), anyText, (status, body) => {
      expect(errorTemplate(`HTTP ${status}: ${body}`).slice(0, 9)).toBe(`HTTP ${status}:`);
    }),
    RUNS,
  );
});

test("a JSON answer may be cut anywhere after its message", () => {
  fc.assert(
    fc.property(fc.uuid(), fc.nat(70), (requestId, kept) => {
      const rest = `,"request_id":"${requestId}","took":12}`.slice(0, kept);
      expect(errorTemplate(`HTTP 401: {"error":"token expired"${rest}`)).toBe("HTTP 401: token expired");
    }),
    RUNS,
  );
});

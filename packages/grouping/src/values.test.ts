import { expect, test } from "vitest";
import { errorTemplate } from "./error-template.ts";
import { valuesIn } from "./values.ts";

test.each([
  ['HTTP 422: column "lot_code" does not exist', ["lot_code"]],
  ['HTTP 422: {"error":"column \\"batch\\" does not exist"}', ["batch"]],
  ['HTTP 404: {"message":"no such order 4711","status":404}', ["4711"]],
  ["connect ECONNREFUSED 10.0.0.7:5432", ["10.0.0.7:5432"]],
  ["order 17 timed out after 300 ms", ["17", "300"]],
  ["FEHLER: Relation »kunden« existiert nicht", ["kunden"]],
  ["expected 5 but got 5", ["5"]],
  ["ledger is locked", []],
])("the values of %s", (error, values) => {
  expect(valuesIn(error, errorTemplate(error))).toEqual(values);
});

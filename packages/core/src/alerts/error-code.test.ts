import { errorTemplate } from "@respool/grouping";
import { expect, test } from "vitest";
import { errorCode } from "./error-code.ts";

test.each([
  ["Card declined for A. Customer", null],
  ["Card declined for: ADA_BYRON", null],
  ["EDWARD ELGAR: no such login: ada_byron", null],
  ["Voucher refused, code XMAS24", null],
  ["HTTP 402: Card declined for A. Customer", "HTTP 402"],
  ['HTTP 402: {"code":"card_declined","message":"Declined for Ada"}', "HTTP 402, card_declined"],
  ["com.shop.CardException: Ada\nCaused by: java.io.IOException: Byron", "CardException, IOException"],
  ["connect ECONNREFUSED 10.0.0.7:5432", "ECONNREFUSED"],
  ["PermissionError: [Errno 13] Permission denied for Ada", "PermissionError, Errno 13"],
  ["duplicate key for Ada (SQLSTATE 23505)", "SQLSTATE 23505"],
  ["ORA-00001: unique constraint (ADA.BYRON) violated", "ORA-00001"],
])("the code of %j", (error, code) => {
  expect(errorCode(errorTemplate(error))).toBe(code);
});

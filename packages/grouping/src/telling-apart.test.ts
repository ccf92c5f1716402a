import { describe, expect, test } from "vitest";
import { errorTemplate } from "./error-template.ts";
import { storedError } from "./error-text.ts";

/** Model-written and model-labelled: a wording, and what may stand at its `§`. */
type Family = [wording: string, ...fillings: string[]];

const LOCK = ["Lock could not be taken in time", "Link to the server was lost"];
const python = (calls: number): string =>
  `Traceback (most recent call last):\n${Array.from({ length: calls }, (_, n) => `  File "/srv/shop/${"deep/".repeat(25)}m${n}.py", line ${n}, in step${n}\n    return step${n + 1}(order)\n`).join("")}`;
const java = (calls: number): string =>
  "\n\tat com.shop.orders.Handler.handle(Handler.java:41)".repeat(calls);

const APART: Record<string, Family[]> = {
  "a quoted reason": [
    ["StoreError: (12, '§')", ...LOCK, "Quota reached"],
    ['(pymysql.err.OperationalError) (1205, "§")', ...LOCK],
    ["pyodbc.Error: ('HY000', '[HY000] § (0) (SQLExecDirectW)')", ...LOCK],
    ["(12, '§')", ...LOCK],
    ["StoreError: ('§', 12)", ...LOCK],
    ["StoreError: b'§'", ...LOCK],
    ["'§'", ...LOCK],
    ["smtplib.SMTPRecipientsRefused: (550, b'§')", "Mailbox over its limit", "Spam score high"],
    ["StoreError(code=12, text='§')", ...LOCK],
    ["ConnectionError: ('Connection aborted.', RemoteDisconnected('§'))", ...LOCK],
    ["MaxRetryError(\"Gave up (Caused by NewConnectionError('§'))\")", ...LOCK],
    ["Uncaught exception 'StoreException' with message '§' in /srv/a.php:4", ...LOCK],
    ['called `Result::unwrap()` on an `Err` value: "§"', ...LOCK],
    ['Err(Custom { kind: Other, error: "§" })', ...LOCK],
    ["thread 'main' panicked at '§', src/main.rs:4:5", ...LOCK],
    ['{:error, "§"}', ...LOCK],
    ['{error,<<"§">>}', ...LOCK],
    ['{:message=>"§"}', ...LOCK],
    ['The warehouse answered "§" for order 7', ...LOCK],
    ['saving order 7: "§"', ...LOCK],
    ['Status(StatusCode="Unavailable", Detail="§")', ...LOCK],
    ['{"error":"upstream said \\"§\\""}', ...LOCK],
    ['Bad answer: b\'{"error": "§"}\'', ...LOCK],
    ["Datenbankfehler: „§“", "Sperre nicht erhalten", "Verbindung getrennt"],
    ["Échec du paiement : « § »", "Carte expirée", "Solde insuffisant"],
    ["Ошибка: «§»", "Нет связи с сервером", "Таблица занята"],
    ["エラー:「§」", "接続が切れました", "在庫がありません"],
    ['Order failed: "§"', ...LOCK, "Address undeliverable", "Fraud suspected", "Wrong size", "Credit hold"],
    ['Payment failed: "§"', "Stolen card", "Pickup card", "Refer to issuer"],
    ["Payment failed: '§'", "card_declined", "insufficient_funds", "timeout"],
    ["Exception of type '§' was thrown.", "System.OutOfMemoryException", "Shop.StockException"],
    ["Client error '§' for url 'http://a.test/7'", "404 Not Found", "403 Forbidden"],
  ],
  "a reason far from the start": [
    [`${python(50)}§`, "KeyError: 'sku'", "PermissionError: token expired"],
    [`${python(900)}§`, "KeyError: 'sku'", "PermissionError: token expired"],
    [
      `a.JobException: failed${java(2_000)}\nCaused by: §${java(2_000)}`,
      "a.IoException: full",
      "a.SqlException: locked",
    ],
    [JSON.stringify({ trace: python(900), error: "§" }), "no stock", "token expired"],
    [
      JSON.stringify({ error: "Internal Server Error", traceback: `${python(50)}§` }),
      "KeyError: 5",
      "OSError: full",
    ],
    [`<html><style>${"a{color:red} ".repeat(2_000)}</style><p>§</p></html>`, "No stock", "Token expired"],
    [`Refused ${"word ".repeat(30_000)}because §`, "it is late", "it is early"],
  ],
  "a code": [
    ["SQLSTATE[§]: query failed", "23000", "40001", "42S02", "HY000", "HY093"],
    ["SQLSTATE[HY000] [§] no connection", "2002", "1045"],
    ["query failed; SQL state [§]", "23505", "40P01"],
    ["query failed: sqlstate='§'", "23505", "40P01"],
    ["[§] query failed", "23000", "40001", "HY000"],
    ["Npgsql.PostgresException: §: query failed", "23505", "42P01"],
    ["DB2 SQL Error: SQLCODE=§", "-803", "-911"],
    ["ERROR 1105 (§): failed", "23000", "40001"],
    ["Msg §, Level 14, State 1", "2627", "1205"],
    ["SqlException (§): failed", "0x80131904", "0x80004005"],
    ["Call failed (HRESULT: §)", "0x80070005", "0x8007000E"],
    ["StoreError: (§, 'Operation failed')", "12", "40"],
    ["§: request failed", "PAY-4012", "PAY-4013", "AMQ219014", "SQL0803N", "IDX10223"],
    ["[§] request failed", "E1042", "E1043", "PAY_12"],
    ["Payment failed (§)", "PAY-4012", "PAY-4013"],
    ["Call failed with code §", "12", "40"],
    ["MQ call failed, reason code §", "2035", "2053"],
    ["MQ call failed, reason §", "2035", "2053"],
    ["websocket: close §", "1006", "1009"],
    ["call failed rc=§", "8", "12"],
    ["rpc error: code = § desc = failed", "5", "14"],
    ["exit status §", "1", "137"],
    ["mail refused: 550 § no", "5.1.1", "5.7.1"],
    ["Buchung abgelehnt, Fehlercode §", "12", "40"],
    ["Código de error: §", "12", "40"],
    ["请求失败，错误码：§", "40001", "40013"],
    ['{"message":"failed","errorNumber":§}', "12", "40"],
  ],
  "a quoted request line or state": [
    ['"§" failed', "GET /stock/7", "DELETE /stock/7", "GET /orders/7", "GET /api/v1/users/7"],
    ["request '§ https://a.test/stock/7 HTTP/1.1' failed", "GET", "PUT"],
    ["'§' request for order 7 failed", "POST", "PUT"],
    ['order 7 is in state "§"', "shipped", "cancelled", "AwaitingStock"],
    ["Cannot refund an order with status '§'", "PENDING", "CHARGED_BACK"],
    ['Order 7 is already "§"', "paid", "refunded"],
    ["Job is in '§' state", "Stopping", "Draining"],
    ["Invalid transition from 'new' to '§'", "picked", "labelled"],
    ["Auftrag ist im Zustand „§“", "storniert", "versandt"],
  ],
};

const NAMES = ["Ada Byron", "Garden hose, green", "The Lost World", "x", "No Time to Die"];
const TOGETHER: Family[] = [
  ['customer "§" not found', ...NAMES, "closed"],
  ['No such product: "§"', ...NAMES, "hose that is green"],
  ['Out of stock: "§"', ...NAMES],
  ['Order failed: "§"', "Garden hose, green", "Set of four chairs", "Ada Byron"],
  ["Row 7 rejected: (12, '§', 3)", "Garden hose, green", "Lamp for the desk"],
  ["Refused, reason: § is not in stock", "12", "4711"],
  ['No warehouse in state "§"', "Texas", "Ohio"],
  ["KeyError: '§'", ...NAMES, "not set"],
  ["ValueError: invalid literal for int() with base 10: '§'", ...NAMES, "not a number"],
  ['For input string: "§"', ...NAMES, "is not set"],
  ["ValueError: ('Unknown customer', '§')", ...NAMES],
  ["IntegrityError: (1062, \"Duplicate entry '§' for key 'name'\")", ...NAMES],
  ["TypeError: '§' is not callable", ...NAMES],
  ["StoreError: (12, 'Lock on row § could not be taken')", "7", "4711"],
  ['invalid input value for enum status: "§"', "shiped", "open"],
  ["Cannot ship to state '§'", "Texas", "CA", "New York"],
  ['Error processing message "§"', "hello big world", "good morning"],
  ["Unknown status '§'", "foo", "bar"],
  ['"GET /stock/§ HTTP/1.1" failed', "7", "garden-hose", "8?full=1"],
  ["§: not found", "ORD-1234", "ORD-77"],
  ["Unknown postal code §", "10115", "80331"],
  ["No product with code §", "4711", "AB-12"],
  ["sshd[§]: items[§] is empty", "1", "4711"],
  ["Validation error: § items are missing", "3", "14"],
];

const templatesOf = ([wording, ...fillings]: Family, prefix: string): string[] =>
  fillings.map((filling) => errorTemplate(storedError(prefix + wording.replaceAll("§", filling)) ?? ""));
const titled = (families: Family[]) => families.map((family) => [family[0].slice(0, 70), family] as const);

describe.each(Object.entries(APART))("%s tells causes apart", (_kind, families) => {
  test.each(titled(families))("%j", (_title, family) => {
    for (const prefix of ["", "HTTP 500: "]) {
      const templates = templatesOf(family, prefix);
      expect([...new Set(templates)]).toEqual(templates);
    }
  });
});

test.each(titled(TOGETHER))("the values of %j are one cause", (_title, family) => {
  expect([...new Set(templatesOf(family, ""))]).toHaveLength(1);
});

test("the depth of a trace makes no difference, even where it is cut", () => {
  for (const calls of [1, 50, 900]) {
    const chained = `${python(calls)}OSError: full\n\nDuring handling of the above exception, another exception occurred:\n\n${python(calls)}KeyError: 'sku'`;
    expect(errorTemplate(chained)).toBe("OSError: full · KeyError: ‹value›");
    expect(
      errorTemplate(`a.JobException: no${java(calls * 3)}\nCaused by: a.IoException: full${java(calls * 3)}`),
    ).toBe("a.JobException: no · Caused by: a.IoException: full");
  }
});

test("the label keeps the code and the request's method", () => {
  expect(errorTemplate("SQLSTATE[23000]: query failed")).toBe("SQLSTATE[23000]: query failed");
  expect(errorTemplate('"GET /stock/7" failed')).toBe('"GET /stock‹path›" failed');
});

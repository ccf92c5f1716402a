import { describe, expect, test } from "vitest";
import { errorTemplate } from "./error-template.ts";

const RULES: Record<string, [error: string, template: string][]> = {
  quotations: [
    ['HTTP 422: column "lot_code" does not exist', "HTTP 422: column ‹value› does not exist"],
    ["can't find the user's file 'today's batch'", "can't find the user's file ‹value›"],
    ['For input string: "6" pipe" under radix 16', "For input string: ‹value› under radix ‹number›"],
    ['bad note "say "hi" now" in row 4', "bad note ‹value› in row ‹number›"],
    ["Text '' is not a date", "Text ‹value› is not a date"],
    ["Relation »kunden« fehlt in « a b »", "Relation ‹value› fehlt in ‹value›"],
    ['bad text "a\nb" here', "bad text ‹value› here"],
    ['level=error msg="disk full" id=4', 'level=error msg="disk full" id=‹id›'],
    ["OSError('disk full')", "OSError('disk full')"],
  ],
  "figures, ids and times": [
    ["No answer after 10000 ms", "No answer after ‹number› ms"],
    ["Index -1.5e-7 out of bounds", "Index ‹number› out of bounds"],
    ["1 row failed", "‹number› rows failed"],
    ["missing [1, 2, 3]", "missing [‹value›]"],
    ["order cus_hTAVOxQq is closed", "order ‹id› is closed"],
    ["timed out after 2m30s", "timed out after ‹duration›"],
    ["payload of 97.3MB", "payload of ‹size›"],
    ["expired at Thu, 21 Nov 2024 05:39:22 GMT", "expired at ‹time›"],
    ["expired at 1732167562", "expired at ‹time›"],
    ["Decoded 5 items", "Decoded ‹number› items"],
    ["not utf-8, base64 or IPv6", "not utf-8, base64 or IPv6"],
    ["订单123不存在", "订单‹value›不存在"],
  ],
  places: [
    ["connect ECONNREFUSED ::1:5432", "connect ECONNREFUSED ‹address›"],
    ["getaddrinfo ENOTFOUND db", "getaddrinfo ENOTFOUND ‹address›"],
    ["mail to ann@example.com bounced", "mail to ‹email› bounced"],
    ["GET https://example.com/a?b=1 failed", "GET ‹url› failed"],
    ["cannot open C:\\Users\\Ann Lee\\a b.txt: denied", "cannot open ‹path›: denied"],
    ["/srv/Q3 report.xlsx (No such file)", "‹path› (No such file)"],
    ["data/items/3/qty must be integer", "‹path› must be integer"],
    ["date/time value is bad", "date/time value is bad"],
  ],
  "input repeated without quotes": [
    ["no such column: qty", "no such column: ‹value›"],
    ["permission denied for table orders", "permission denied for table ‹value›"],
    ["Key (a, b)=(1, x (y)) already exists.", "Key (‹value›)=(‹value›) already exists."],
    [
      "DETAIL:  Fehlgeschlagene Zeile enthält (1, a b, null).",
      "DETAIL: Fehlgeschlagene Zeile enthält ‹value›",
    ],
    ["TypeError: order.total is not a function", "TypeError: ‹value› is not a function"],
    [
      'Unexpected token \'x\', ..."a":1,"b":x}" is not valid JSON',
      "Unexpected token ‹value› is not valid JSON",
    ],
    ["error in database connection: closed", "error in database connection: closed"],
  ],
  "figures that only look like a status": [
    ["query returned 404 rows", "query returned ‹number› rows"],
    ["KeyError: 404", "KeyError: ‹value›"],
  ],
  "JSON and XML": [
    [
      'HTTP 409: {"statusCode":409,"error":"Conflict","message":"order 7 is closed"}',
      "HTTP 409: Conflict · order ‹id› is closed",
    ],
    ['{"error":"token expired","request_id":"ab', "token expired"],
    ['[{"message":"Required","path":["a"]},{"message":"Required"},{"message":"Requ', "Required"],
    ['{"error":"bad note","input":{"message":"not mine"}}', "bad note"],
    ['{"type":"https://example.com/problems/no-credit","status":403}', "no-credit · 403"],
    ['{"code":500,"data":"disk full"}', "code 500 · data: disk full"],
    ['{"qty":["This field is required."]}', "This field is required."],
    ['HTTP 500: "disk full"', "HTTP 500: disk full"],
    ["Call failed: {'error': {'message': 'Rate limit hit'}}", "Call failed: Rate limit hit"],
    ['Bad payload: {"name":"Bob"}', "Bad payload: name: ‹value›"],
    [
      "<Error><Code>NoSuchKey</Code><Message>No such key.</Message><Key>a b</Key></Error>",
      "NoSuchKey · No such key.",
    ],
  ],
  HTML: [
    [
      "<html><title>Error</title><style>a{}</style><pre>field &quot;a&quot; is <b>bad</b></pre>",
      "field ‹value› is bad",
    ],
    ["HTTP 502: <html><title>Bad Gateway</title><h1>Bad Gateway</h1><p cla", "HTTP 502: Bad Gateway"],
    ["<html><pre>Error: boom<br> &nbsp;at f (/a.js:1:2)<br> &nb", "Error: boom"],
  ],
  "stack traces": [
    [
      "a.BadException: no\n\tat a.B.c(B.java:1)\nCaused by: a.IoException: full\n\t... 4 more",
      "a.BadException: no · Caused by: a.IoException: full",
    ],
    [
      'Traceback (most recent call last):\n  File "a.py", line 1, in f\n    g()\nKeyError: 5',
      "KeyError: ‹value›",
    ],
    [
      'Traceback (most recent call last):\n  File "a.py", line 1, in f',
      "Traceback (most recent call last): File ‹value›, line ‹number›, in f",
    ],
    ["Error: no\n    at f (/a.js:1:2) {\n  code: 'ERR_NO',\n  input: 'x'\n}", "Error: no · code: ERR_NO"],
    ["panic: boom\n\ngoroutine 1 [running]:\nmain.main()", "panic: boom"],
    ["ERROR:  syntax error\nLINE 1: selec\n        ^", "ERROR: syntax error"],
  ],
  "text that imitates a placeholder": [
    ["a ‹value› b", "a <value> b"],
    ['{"message":"\\u2039id\\u203a bad"}', "<id> bad"],
    ["<html>&#8249;id&#8250; bad", "<id> bad"],
  ],
};

describe.each(Object.entries(RULES))("%s", (_rule, cases) => {
  test.each(cases)("%j", (error, template) => {
    expect(errorTemplate(error)).toBe(template);
  });
});

test.each([
  "HTTP 503 Service Unavailable",
  "HTTP/1.1 503",
  "HTTP Error 503: busy",
  "HTTP_503",
  "Request failed with status code 503",
  'status="503"',
  "503 Server Error: busy",
  "upstream returned 502",
  "got 502 from upstream",
  "<Response [503]>",
  "Error code: 503",
  "[Errno 111] Connection refused",
  "SQLSTATE 23505",
  "ORA-00942: no table",
  "ERR-1234",
])("a status or an error code stays: %s", (error) => {
  expect(errorTemplate(error)).toBe(error);
});

test("long errors are cut to a label, and stay apart when they differ after the cut", () => {
  const start = "many words ".repeat(100);
  expect(errorTemplate(`${start}full`).length).toBeLessThanOrEqual(400);
  expect(errorTemplate(`${start}full`)).not.toBe(errorTemplate(`${start}empty`));
});

test.each(['{"a":', '{"a":[', '{"message":"', "<html>", "<a><message>"])(
  "endless nesting of %s is read",
  (opening) => {
    expect(errorTemplate(opening.repeat(5000)).length).toBeLessThanOrEqual(400);
  },
);

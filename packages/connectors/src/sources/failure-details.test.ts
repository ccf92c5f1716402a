import { expect, test } from "vitest";
import { failureDetailsIn as inActiveMq } from "./activemq/dead-letter.ts";
import { failureDetailsIn } from "./rabbitmq/dead-letter.ts";
import type { FieldValue } from "./rabbitmq/field-table.ts";

const NAMED = { errorHeader: "why", originHeader: "from" };
const died = (reason: string) => ({
  "x-death": [
    { queue: "orders", reason },
    { queue: "older", reason: "expired" },
  ],
});
const orders = { queue: "orders" };

function inRabbitMq(headers: Record<string, FieldValue>): unknown[] {
  const fields = Object.entries(headers).map(([name, value]) => ({ name, value, bytes: Buffer.alloc(0) }));
  const { origin, reason, error } = failureDetailsIn(fields, NAMED);
  return [origin, reason, error];
}

test.each([
  ["rejected", "refused", "Rejected by a consumer"],
  ["expired", "expired", "Expired in the queue"],
  ["maxlen", "gave-up-waiting", "Pushed out of a full queue"],
  ["delivery_limit", "retries-exhausted", "Reached the queue's delivery limit"],
  ["constructor", "refused", "Dead-lettered by RabbitMQ"],
])("RabbitMQ's newest death, %s, is %s", (death, reason, error) => {
  expect(inRabbitMq(died(death))).toEqual([orders, reason, error]);
});

test.each<[Record<string, FieldValue>, object, string]>([
  [
    { why: "mine", from: "a", "x-exception-message": "boom", "x-original-routingKey": "b" },
    { queue: "a" },
    "mine",
  ],
  [
    { why: " ", "x-exception-message": "boom", "x-original-exchange": "", "x-original-routingKey": "b" },
    { queue: "b" },
    "boom",
  ],
  [
    {
      "x-exception-stacktrace": "a.Boom\r\n\tat b",
      "x-original-exchange": "shop",
      "x-original-routingKey": "new",
    },
    { route: "shop/new" },
    "a.Boom\r\n\tat b",
  ],
  [
    {
      "MT-Fault-ExceptionType": "Boom",
      "MT-Fault-Message": "no",
      "MT-Fault-InputAddress": "rabbitmq://host/v/new%20order?bind=true",
    },
    { queue: "new order" },
    "Boom: no",
  ],
  [{ "MT-Fault-Message": "no", "MT-Fault-InputAddress": "queue:100%" }, { queue: "100%" }, "no"],
  [
    {
      "NServiceBus.ExceptionInfo.ExceptionType": "Boom",
      "NServiceBus.ExceptionInfo.Message": "no",
      "NServiceBus.FailedQ": "Sales@PC1",
    },
    { queue: "Sales" },
    "Boom: no",
  ],
])("whoever republished a message beats an older death (%#)", (headers, origin, error) => {
  expect(inRabbitMq({ ...died("expired"), ...headers })).toEqual([origin, "refused", error]);
});

const SYMFONY_ERROR = "X-Message-Stamp-Symfony\\Component\\Messenger\\Stamp\\ErrorDetailsStamp";
const deaths = (...all: string[]) => ({
  "x-death": all.map((one) => ({ queue: one.split(" ")[0] ?? "", reason: one.split(" ")[1] ?? "expired" })),
});
const PARKED = ["retries-exhausted", "Parked after its retries"];

test.each<[Record<string, FieldValue>, unknown[]]>([
  [deaths("wait.2", "wait.1", "orders rejected"), [orders, "refused", "Rejected by a consumer"]],
  [
    deaths("wait", "orders delivery_limit"),
    [orders, "retries-exhausted", "Reached the queue's delivery limit"],
  ],
  [
    { ...deaths("wait"), "x-first-death-queue": "orders", "x-first-death-reason": "rejected" },
    [orders, "refused", "Rejected by a consumer"],
  ],
  [deaths("orders", "wait", "orders rejected"), [orders, "expired", "Expired in the queue"]],
  [deaths("delay_shop_orders_4000_retry", "delay_shop_orders_2000_retry"), [orders, ...PARKED]],
  [deaths("delay_async_high_async_high_1000_retry"), [{ queue: "async_high" }, ...PARKED]],
  [deaths("delay_my_shop_orders_1000_retry"), [{ route: "my_shop_orders" }, ...PARKED]],
  [
    {
      ...deaths("delay_shop_orders_1000_retry"),
      [SYMFONY_ERROR]: '[{"exceptionClass":"Oops","exceptionMessage":"no"}]',
    },
    [orders, "retries-exhausted", "Oops: no"],
  ],
])("an expiry in a delay queue is not taken for the failure (%#)", (headers, words) => {
  expect(inRabbitMq(headers)).toEqual(words);
});

test("Spring's error has the causes from its stack trace, or is the trace", () => {
  const trace = {
    "x-exception-stacktrace": "Failed\n\tat a.b(C.java:1)\nCaused by: Gone: no lot\nCaused by: Io: reset\n",
  };
  expect(inRabbitMq({ ...trace, "x-exception-message": "no lot" })[2]).toBe(
    "no lot\nCaused by: Gone: no lot\nCaused by: Io: reset",
  );
  expect(inRabbitMq(trace)[2]).toBe(trace["x-exception-stacktrace"].trim());
});

test("an error header alone leaves the origin and the reason to the broker", () => {
  expect(inRabbitMq({ ...died("delivery_limit"), why: 503 })).toEqual([orders, "retries-exhausted", "503"]);
});

test.each<[FieldValue]>([[null], ["text"], [7], [[]], [[null]], [[["a"]]], [{ queue: "a" }]])(
  "an x-death of %j says nothing",
  (death) => expect(inRabbitMq({ "x-death": death, why: null })).toEqual([null, "refused", null]),
);

const LIMIT =
  "java.lang.Throwable: Delivery[7] exceeds redelivery policy limit:RedeliveryPolicy {destination = null, maximumRedeliveries = 6}, cause:";

test.each([
  ["", "refused", "Rejected by a consumer"],
  ["java.lang.Throwable: Message Expired. Expiration:1798224957471", "expired", "Expired in the queue"],
  [`${LIMIT}null`, "retries-exhausted", "Reached the redelivery limit"],
  [`${LIMIT}a.Boom: no, cause:b`, "retries-exhausted", "a.Boom: no, cause:b"],
  [
    LIMIT.replace("]", "] to ID:host-1:1:1").replace(", cause:", ""),
    "retries-exhausted",
    "Reached the redelivery limit",
  ],
  ["java.lang.Throwable: duplicate from store", "refused", "duplicate from store"],
])("ActiveMQ's cause %j is %s", (cause, reason, error) => {
  const headers = [
    ["dlqDeliveryFailureCause", cause],
    ["original-destination", "/queue/orders"],
  ] as const;
  expect(inActiveMq(headers, NAMED)).toEqual({ origin: orders, reason, error });
});

test.each([
  ["orders", orders],
  ["queue://orders", orders],
  ["/topic/news", { route: "/topic/news" }],
])("in ActiveMQ the origin %s is %j", (from, origin) => {
  expect(inActiveMq([["from", from]], NAMED).origin).toEqual(origin);
});

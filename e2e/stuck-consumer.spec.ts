import { connect } from "node:net";
import { expect, test } from "./support/fixtures.ts";
import { many } from "./support/plant.ts";
import { expectFitAndAccessible } from "./support/screen.ts";

test("a consumer that hangs is named in Overview, which leads to it", async ({ page, server, open }) => {
  const { api, ports, adminToken } = server;
  await api.call("putQueue", {
    params: { name: "orders" },
    body: { subscriptions: ["t"], ackTimeoutMs: 500 },
  });
  await api.call("publishBatch", { body: { messages: many(40, "t") } });
  await open("overview");
  const socket = connect(ports.stomp, "127.0.0.1").resume();
  socket.write(`CONNECT\naccept-version:1.2\nclient-id:billing\npasscode:${adminToken}\n\n\0`);
  socket.write("SUBSCRIBE\nid:1\ndestination:/queue/orders\nack:client\n\n\0");

  const row = page.getByRole("link", { name: "A consumer of orders is stuck" });
  await expect(row).toHaveAccessibleDescription(
    /stomp billing .* holds 40 messages.*will be disconnected at/,
  );
  await expectFitAndAccessible(page);
  await row.click();
  await expect(page.getByRole("row", { name: /stomp billing/ })).toContainText("Stuck");
  await expect(page.getByText("Consumer stuck.")).toBeVisible();
  socket.destroy();
  await expect(page.getByText("Consumer stuck.")).toBeHidden();
});

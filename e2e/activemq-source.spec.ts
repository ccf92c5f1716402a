import { once } from "node:events";
import { connect } from "node:net";
import { ActiveMqServer } from "@respool/testing/brokers/activemq-server";
import { test as base, expect } from "./support/fixtures.ts";
import { button, expectFitAndAccessible, PHONE } from "./support/screen.ts";

const test = base.extend<{ activeMq: ActiveMqServer }>({
  activeMq: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
    async ({}, use) => {
      const server = await ActiveMqServer.create();
      await use(server).finally(() => server.remove());
    },
    { timeout: 120_000 },
  ],
});

async function send(
  { url, username, password }: ActiveMqServer,
  messages: [headers: string, body: string][],
) {
  const socket = connect(Number(new URL(url).port), "127.0.0.1");
  socket.write(`CONNECT\naccept-version:1.2\nhost:shop\nlogin:${username}\npasscode:${password}\n\n\0`);
  await once(socket, "data");
  for (const [headers, body] of messages) {
    socket.write(`SEND\ndestination:/queue/ActiveMQ.DLQ\nreceipt:1\n${headers}\n${body}\0`);
    await once(socket, "data");
  }
  socket.destroy();
}

test("attaching ActiveMQ takes consent, and its card says which messages stay there", async ({
  page,
  open,
  activeMq,
  server,
}) => {
  await send(activeMq, [
    ["", ""],
    ["", ""],
    ["ack:mine\n", "collides"],
    ["", "whole"],
  ]);
  const field = (name: string) => page.getByRole("textbox", { name, exact: true });
  const attach = button(page.getByRole("dialog"), "Attach and start draining");

  await open("settings?tab=sources");
  await button(page, "Attach a source").click();
  await field("Name").fill("jms");
  await page.getByRole("dialog").getByText("ActiveMQ", { exact: true }).click();
  await field("URL").fill(activeMq.url);
  await field("Dead-letter queue").fill("ActiveMQ.DLQ");
  await field("User name").fill(activeMq.username);
  await field("Password").fill(activeMq.password);
  await field("Password").press("Enter");
  await expect(attach).toBeDisabled();
  await expect(attach).toHaveAccessibleDescription("Accept the changes that STOMP makes first.");
  await expectFitAndAccessible(page);
  expect((await server.api.call("listSources")).items).toEqual([]);
  await page.getByText("I accept these changes").click();
  await attach.click();

  const card = page.getByRole("region", { name: "jms" });
  await expect(card).toContainText("1 message moved");
  await expect(card).toContainText("3 messages stay in ActiveMQ.DLQ.");
  await expect(card.getByRole("listitem")).toHaveText([
    /^2 messages with a map/,
    /^1 message with a property named "ack"/,
  ]);
  await page.setViewportSize(PHONE.viewport);
  await expectFitAndAccessible(page);
  await button(card, "Edit").click();
  await expect(button(page, "Save changes")).toBeEnabled();
});

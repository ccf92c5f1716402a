import { startDestination } from "@respool/testing/http-destination";
import { expect } from "vitest";
import { test } from "../../../testing/console.tsx";
import { button, field, fill, press } from "../../../testing/operator.ts";

test("every fault of a source shows at once, and a folded one stays open while it is mended", async ({
  api,
  browser,
}) => {
  const { port } = await startDestination();
  const url = `amqp://127.0.0.1:${port}`;
  await api.call("putSource", {
    params: { name: "shop" },
    body: { type: "rabbitmq", url, queue: "dead", username: "shop", password: "secret", draining: false },
  });
  await browser.open("settings?tab=sources");
  await press(/^Edit/);
  await fill("URL", url.replace("amqp", "amqps"));
  await press(/^Headers, watching/);
  await fill("Watch for", "a while");
  await press(/^Headers, watching/);
  await press("Save changes");
  await expect.poll(field("Watch for")).toHaveAccessibleDescription(/Enter a number/);
  expect(field("Password")()).toHaveAccessibleDescription(/type the password again/);
  await expect.poll(field("Password")).toHaveFocus();
  await fill("Watch for", "20");
  expect(button(/^Headers, watching/)()).toHaveAttribute("aria-expanded", "true");
});

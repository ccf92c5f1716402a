import { expect } from "vitest";
import { test } from "../../../testing/console.tsx";
import { failReadings } from "../../../testing/messages.ts";
import { button, click, role, shown, type } from "../../../testing/operator.ts";

test("Trim previews no other day than the one that was typed", async ({ api, browser }) => {
  await api.call("putReplayLog", { body: {} });
  await failReadings(api, 3);
  await browser.open("replay/trim?before=2999-01-31T00:00:00Z");
  await expect.poll(shown("3 messages would go.")).toBeVisible();
  await click(role("spinbutton", /^year/));
  await type("2999-11-31");
  await type("{Tab}");
  await expect.poll(shown(/^There is no day 31/)).toBeVisible();
  await expect.poll(shown("3 messages would go.")).toBeNull();
  await expect.poll(button("Trim…")).toHaveAttribute("aria-disabled", "true");
});

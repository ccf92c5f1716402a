import { expect } from "vitest";
import { test } from "../../testing/console.tsx";
import { failReadings } from "../../testing/messages.ts";
import { button, click, fill, labelled, press, role, shown, type } from "../../testing/operator.ts";

test("a pace that could mean two things blocks the replay, and a filter ignores stray spaces", async ({
  api,
  browser,
}) => {
  await api.call("putReplayLog", { body: {} });
  await failReadings(api, 3);
  await browser.open("failed");
  await press(/^Pace and stop threshold/);
  const pace = labelled("Messages a second");
  await click(pace);
  await type("1,500");
  await expect.poll(pace).toHaveAccessibleDescription(/without commas/);
  await expect.poll(button("Replay all 3")).toHaveAccessibleDescription("Correct the pace first.");
  await fill(pace, "0,25");
  await expect.poll(button(/^Pace and stop threshold/)).toHaveTextContent("0.25 a second");
  await expect.poll(button("Replay all 3")).not.toHaveAttribute("aria-disabled", "true");

  await fill(role("searchbox"), " readings/temp ");
  await expect.poll(shown("3 matches in 3 messages.")).toBeVisible();
  await fill(role("searchbox"), "x".repeat(2_000));
  await expect.poll(role("searchbox")).toHaveAccessibleDescription(/at most \d+ characters/);
});

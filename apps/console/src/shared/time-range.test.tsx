import { expect } from "vitest";
import { test } from "../testing/console.tsx";
import { failReadings } from "../testing/messages.ts";
import { button, click, press, role, shown, type } from "../testing/operator.ts";

test("a time range takes a date alone as midnight, and applies none that it cannot read", async ({
  api,
  browser,
}) => {
  await api.call("putReplayLog", { body: {} });
  await failReadings(api, 3);
  await browser.open("failed?view=all");
  await press(/^Time range/);
  const before = role("group", "Before");
  const typeBefore = async (text: string): Promise<void> => {
    await click(role("spinbutton", /^year/, before));
    await type(text);
  };
  await typeBefore("2001-11");
  await press("Apply");
  await expect.poll(() => role("alert")().textContent).toBe("Enter the day.");
  await typeBefore("2001-11-31");
  await press("Apply");
  await expect.poll(() => before().textContent).toBe("2001-11-31, 00:00:00");
  await expect.poll(before).toHaveAccessibleDescription(/There is no day 31: that month has 30 days/);
  await expect.poll(() => location.href).not.toMatch(/before=/);

  await press("Any time");
  await expect.poll(() => before().textContent).toBe("yyyy-mm-dd, 00:00:00");
  await typeBefore("2001-1-5");
  await press("Apply");
  await expect.poll(() => location.href).toMatch(/before=2001-01-05T00%3A00%3A00/);
  await expect.poll(shown("No message matches in this time range")).toBeVisible();
  await typeBefore("2001-01-05 14:30");
  await type("{Enter}");
  await expect.poll(() => location.href).toMatch(/before=2001-01-05T14%3A30%3A00/);

  await browser.open("failed?view=all&q=readings&before=2001-11-31");
  await expect.poll(button(/^Time range/)).toHaveTextContent("“2001-11-31”, which is no time");
  await expect.poll(role("alert")).toBeVisible();
  await expect.poll(() => document.querySelectorAll("tbody tr")).toHaveLength(0);
});

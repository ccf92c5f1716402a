import type { Page } from "@playwright/test";
import { expect, test } from "./support/fixtures.ts";
import { many } from "./support/plant.ts";
import { bar, button, expectFitAndAccessible, press, rows, shown } from "./support/screen.ts";

const DIGITS = '\uFEFF{"id":9007199254740993,\r\n"price":1.10,"note":"a"}\r\n';

test("two operators edit one failure: every other byte arrives, once, and the second keeps a draft", async ({
  page,
  plant,
  server,
}) => {
  test.slow();
  await plant.breakWarehouse();
  await plant.fail([{ topic: "readings/temp", body: DIGITS }]);
  const [failure] = (await plant.api.call("listFailures")).items;
  const user = { name: "ada", password: "a long password" };
  await plant.api.call("createUser", {
    body: { ...user, grants: { default: ["read", "durability:write"] } },
  });
  await page.request.post(`${server.url}api/v1/session`, { data: user, failOnStatusCode: true });
  await page.goto(`${server.url}w/default/failed?message=${failure?.id}&tab=timeline`);
  const other = await page.context().newPage();
  await other.goto(page.url());
  const text = (tab: Page) => tab.getByRole("textbox", { name: "Payload" });
  const edit = async (tab: Page, note: string) => {
    await press(button(tab, "Edit or redirect…"));
    await text(tab).fill((await text(tab).inputValue()).replace('"a"', note));
    await press(button(tab, "Review the changes"));
  };
  await edit(other, '"c"');
  await edit(page, '"b');
  await expect(page.getByRole("alert")).toContainText("This was valid JSON, and no longer is.");
  await expectFitAndAccessible(page);
  await press(button(page, "Back to the text"));
  await text(page).fill((await text(page).inputValue()).replace('"b', '"b"'));
  await press(button(page, "Review the changes"));
  await expect(page.locator("del, ins")).toHaveText(["removed: a", "added: b"]);

  await press(button(page, "Replay with these changes"));
  await press(button(page, "Done"));
  await expect(other.getByRole("alert")).toContainText("was replayed meanwhile and has failed again");
  await expect(button(other, "Replay with these changes")).toBeDisabled();
  await button(other, "Compare with it as it is now").click();
  await expect(other.locator("del, ins")).toHaveText(["removed: b", "added: c"]);

  await rows(page).getByRole("link").click();
  await page.getByRole("tab", { name: "Timeline" }).click();
  await expect(page.getByRole("dialog")).toContainText(/Payload edited by ada.*The original payload.*"a"/s);

  plant.mend();
  await press(button(page, "Edit or redirect…"));
  await text(page).fill((await text(page).inputValue()).replace('"b"', '"d"'));
  await press(button(page, "Review the changes"));
  await page.context().clearCookies();
  await plant.addQueue("spare", "archive");
  await expect(page.getByRole("dialog", { name: "Sign in again" })).toBeVisible();
  await page.getByLabel("Password", { exact: true }).fill(user.password);
  await page.keyboard.press("Enter");
  await expect(page.getByRole("dialog", { name: "Sign in again" })).toBeHidden();
  await press(button(page, "Replay with these changes"));
  await expect.poll(() => plant.destination.delivered.map(String)).toEqual([DIGITS.replace('"a"', '"d"')]);

  await other.getByLabel("Password", { exact: true }).fill(user.password);
  await other.keyboard.press("Enter");
  await expect(other.getByRole("alert")).toContainText("Someone replayed or discarded this message");
  await button(other, "Back to the text").click();
  await expect(text(other)).toHaveValue(/"note":"c"/);
});

test("a card shows values that filter, a handover, a cause that came back, and replays elsewhere", async ({
  page,
  plant,
  open,
}) => {
  test.slow();
  await plant.breakWarehouse();
  await plant.addQueue("spare", "archive");
  await plant.fail(many(1, "readings/temp"));
  const ids = (await plant.api.call("listFailures")).items.map(({ id }) => id);
  await plant.api.call("discardFailures", { body: { ids } });
  await plant.fail(many(13, "readings/temp"));
  await open();
  await expect(bar(page, /Came back$/)).toBeChecked();

  await press(button(page, "Times and values"));
  await expect(button(page, /^\w+: \d+ messages$/)).toHaveText(["lot_code 10", "batch 3"]);
  await press(button(page, "batch: 3 messages"));
  await expect(rows(page)).toHaveCount(3);

  await press(button(page, "Owner and note"));
  await page.getByRole("textbox", { name: "Note" }).fill("Waiting for the migration.");
  const [cause] = (await plant.api.call("listCauses")).items;
  await plant.api.call("handOverCause", {
    params: { id: cause?.id ?? "" },
    body: { owner: "Night shift", note: null, revision: 0 },
  });
  await expect(page.getByRole("alert")).toContainText("Owner: Night shift.");
  await expect(page.getByRole("img", { name: /^Chart of this cause/ })).toBeVisible();
  await expectFitAndAccessible(page);
  await press(button(page, "Replace it with mine"));
  await expect(shown(page, "No owner. Waiting for the migration.")).toBeVisible();

  await button(page, "Another queue").click();
  await button(page, /Replay into/).click();
  await page.getByRole("option", { name: "spare" }).click();
  await button(page, "Replay all 13").click();
  await expect.poll(() => plant.destination.delivered.length).toBe(13);
});

import type { Locator, Page } from "@playwright/test";
import { test } from "./support/clients.ts";
import { expect } from "./support/fixtures.ts";
import { announcements, button, expectFitAndAccessible, press, shown } from "./support/screen.ts";

const MARKUP = "<img src=x onerror=alert(1)>";

function row(page: Page, text: string): Locator {
  return page.locator("tbody tr").filter({ has: page.getByRole("rowheader").filter({ hasText: text }) });
}

test("clients appear with their subscriptions and counts, and one is disconnected", { tag: "@main" }, async ({
  page,
  server: { api },
  clients,
  open,
}) => {
  await open("clients");
  await expect(shown(page, "No client is connected.")).toBeVisible();
  await expect(shown(page, /curl .* -N '.*\/subscribe\?topic=orders\/>'/)).toBeVisible();

  const first = await clients.events("packer-1", { topic: "work/>", override: "false" });
  await clients.events("packer-2", { topic: "work/>", override: "false" });
  await clients.events("display", { topic: "work/*" });
  await clients.mqtt("scanner-7", "work/#");
  const order = { topic: "work/pack", body: "order", mode: "direct", deliverToOne: true } as const;
  await api.call("publishBatch", { body: { messages: [order, order, order, order] } });
  await api.call("putQueue", { params: { name: "jobs" }, body: {} });
  await api.call("publishToQueue", { params: { name: "jobs" }, body: "job" });
  await clients.stomp("line-3", ["/queue/jobs"]);

  await expect(shown(page, "5 clients are connected.")).toBeVisible();
  await expect(row(page, "packer-1").getByRole("cell")).toHaveText([
    "work/>",
    /Takes turns.*Priority 1 · 2 turns/,
    "2",
    "0",
    "Disconnect",
  ]);
  await expect(row(page, "display").getByRole("cell")).toContainText(["work/*", "Gets them all", "4"]);
  await expect(row(page, "scanner-7")).toContainText(
    /MQTT 5(\.0)? over TCP.*As devices, from 127\.0\.0\.1:\d+work\/#Gets them all4/,
  );
  await expect(row(page, "line-3")).toContainText(
    /STOMP 1\.2 over TCP, since .* UTC.*As plant, from 127\.0\.0\.1/,
  );
  await expect(row(page, "line-3").getByRole("link", { name: "jobs" })).toHaveAttribute(
    "href",
    /queues\/jobs$/,
  );

  await page.getByRole("searchbox").fill("packer");
  await expect(page.locator("tbody tr")).toHaveCount(2);
  await button(page, /^Disconnect packer-1/).press("Enter");
  await press(button(page.getByRole("dialog", { name: "Disconnect packer-1?" }), "Disconnect"));
  await expect(announcements(page)).toContainText("Disconnected packer-1.");
  await expect.poll(first.heard).toContain("event: end");
  await expect(row(page, "packer-1")).toHaveCount(0);
  await expect(button(page, /^Disconnect packer-2/)).toBeFocused();

  await page.getByRole("searchbox").fill("nobody");
  await button(page, "Show all clients").click();
  await page.getByRole("link", { name: /^line-3/ }).click();
  await page.reload();
  const sheet = page.getByRole("dialog", { name: "line-3", exact: true });
  await expect(sheet).toContainText(/Unsettled\s*1 from a queue/);
  await button(sheet, "Disconnect").click();
  const question = page.getByRole("dialog", { name: "Disconnect line-3?" });
  await expect(question).toContainText("It has not acknowledged 1 message");
  await button(question, "Disconnect").click();
  await expect(page.getByRole("dialog")).toHaveCount(0);
  await expect(shown(page, "3 clients are connected.")).toBeVisible();
  await expect(page.locator("[data-result]", { hasText: "Disconnected line-3." })).toBeFocused();
});

test("a profile is created, holds for a later connection, and is changed and deleted", async ({
  page,
  server: { api },
  clients,
  open,
}) => {
  await api.call("putClientProfile", { params: { name: "default" }, body: { members: ["taken"] } });
  await clients.events("packer", { topic: "earlier" });
  await open("clients?tab=profiles");
  await expect(row(page, "default")).toContainText("All who are in no other profile");
  await button(page, "New profile").click();
  const name = page.getByRole("textbox", { name: "Name" });
  const members = page.getByRole("textbox", { name: "Members" });
  await name.fill("default");
  await button(page, "Create profile").click();
  await expect(name).toHaveAccessibleDescription(/There is a profile of this name already/);
  await name.fill("packers");
  await members.fill("packer\ntaken");
  await page.getByRole("radio", { name: "Take turns" }).check();
  await page.getByRole("radiogroup", { name: "Local priority" }).getByRole("radio", { name: "3" }).check();
  await button(page, "Create profile").click();
  await expect(members).toHaveAccessibleDescription(/"taken", who is in the profile "default" already/);
  await members.fill(" packer \n\n");
  await button(page, "Create profile").click();
  await expect(row(page, "packers")).toContainText(/packer.*Takes turns.*Priority 3/);

  await clients.events("packer", { topic: "later" });
  await page.getByRole("tab", { name: "Connections" }).click();
  await expect(row(page, "packer")).toContainText([
    /earlier.*Gets them all/,
    /later.*Takes turns.*Priority 3/,
  ]);
  await page
    .getByRole("link", { name: /^packer/ })
    .last()
    .click();
  await page.getByRole("link", { name: "packers" }).click();
  await page.getByRole("switch", { name: "Mark what they send" }).check();
  await button(page, "Save changes").click();
  await expect(row(page, "packers")).toContainText("Marked deliver-to-one");
  expect((await api.call("listClientProfiles")).items[1]).toEqual({
    name: "packers",
    members: ["packer"],
    deliverToOne: true,
    deliverToOneOverride: false,
    localPriority: 3,
    networkPriority: null,
  });

  await button(page, "Delete packers").click();
  await button(page.getByRole("dialog", { name: "Delete the profile packers?" }), "Delete profile").click();
  await expect(row(page, "packers")).toHaveCount(0);
  expect((await api.call("listClientProfiles")).items).toMatchObject([{ name: "default" }]);
});

test("a viewer turns pages, and sees each control with the grant that it needs", async ({
  page,
  server: { api },
  clients,
  open,
}) => {
  await Promise.all(Array.from({ length: 50 }, () => clients.events("sensor", { topic: "time" })));
  await clients.events("display", { topic: "work/>" });
  await api.call("putClientProfile", { params: { name: "packers" }, body: { members: ["packer"] } });
  const { token } = await api.call("createToken", {
    body: { name: "viewer", grants: { default: ["read"] } },
  });
  const expectForbidden = async (name: string | RegExp, grant: string): Promise<void> => {
    await expect(button(page, name)).toBeDisabled();
    await expect(button(page, name)).toHaveAccessibleDescription(new RegExp(`Needs the ${grant} grant`));
  };
  await open("clients", { token });
  await button(page, "Next page").click();
  await expect(page.locator("tbody tr")).toHaveCount(1);
  await expectForbidden(/^Disconnect display/, "durability:write");
  const { id } = (await api.call("listClients", { query: { q: "display" } })).items[0] ?? { id: "" };
  await open(`clients?client=${id}`, { token });
  const fromNextPage = page.getByRole("dialog", { name: "display" });
  await expect(fromNextPage).toContainText("work/>");
  await api.call("disconnectClient", { params: { id } });
  await expect(fromNextPage).toContainText("This connection has ended.");
  await page.keyboard.press("Escape");
  await page.getByRole("tab", { name: "Profiles" }).click();
  for (const name of ["New profile", "Edit packers", "Delete packers"])
    await expectForbidden(name, "config:write");
  await page.getByRole("link", { name: "packers" }).click();
  await expect(page.getByRole("textbox", { name: "Members" })).not.toBeEditable();
  await expectForbidden("Save changes", "config:write");
});

test("markup stays text, a slow subscriber is marked, and all fits and passes axe", async ({
  page,
  server: { api },
  clients,
  open,
}) => {
  test.slow();
  const long = "x".repeat(150);
  await api.call("putQueue", { params: { name: long }, body: {} });
  await api.call("putClientProfile", { params: { name: long }, body: { members: ["plant", MARKUP] } });
  await clients.stomp(MARKUP + long, [`/topic/a/${MARKUP}`, `/topic/b/${long}`, `/queue/${long}`]);
  (await clients.events("stalled", { topic: "bulk" })).socket.pause();
  const message = { topic: "bulk", body: "x".repeat(1_000_000), mode: "direct" } as const;
  await api.call("publishBatch", { body: { messages: Array.from({ length: 24 }, () => message) } });

  await open("clients");
  await expect(shown(page, "stalled reads slowly.")).toBeVisible();
  await expect(row(page, "stalled")).toContainText(/Slow\. \d+ messages wait for it/);
  await expect(row(page, MARKUP).locator("code").first()).toHaveText(`a/${MARKUP}`);
  await expectFitAndAccessible(page);
  await page.getByRole("link", { name: MARKUP }).click();
  await expect(page.getByRole("dialog").getByText(MARKUP + long)).toBeVisible();
  await expect(page.locator("img[src=x]")).toHaveCount(0);
  await expectFitAndAccessible(page);
  await page.getByRole("dialog").getByRole("link", { name: long }).last().click();
  await expect(page.getByRole("textbox", { name: "Members" })).toHaveValue(`plant\n${MARKUP}`);
  await expectFitAndAccessible(page);
  await button(page, "Cancel").click();
  await expect(row(page, long)).toContainText(MARKUP);
  await expectFitAndAccessible(page);
});

import { readFile } from "node:fs/promises";
import { ROLES } from "@respool/contracts";
import { test } from "./support/clients.ts";
import { expect } from "./support/fixtures.ts";
import { furnish, tour } from "./support/tour.ts";

/** It would end an attribute, a text area and a title, and then become an element that names its kind. */
function markup(kind: string): string {
  return `"'></textarea></title><img src=x data-injected=${kind} onerror=alert(1)>`;
}

/** Where each kind of text must be read back, letter for letter. */
const SHOWN = {
  Overview: ["failing"],
  "Queues > Queues": ["failing", "waiting", "output"],
  "Failed messages > By cause": ["topic", "error", "payload", "failing", "output"],
  "Failed messages > All messages > opened > Error": ["error"],
  "Failed messages > All messages > opened > Payload": ["payload", "header-name", "header-value"],
  "Failed messages > All messages > opened > Timeline": ["error"],
  "Failed messages > All messages > opened > Trace": ["topic", "failing", "output"],
  "Replay > Messages Logged": ["topic"],
  "Replay > Subscriptions": ["topic"],
  Stats: ["waiting"],
  "Clients > Connections > opened": ["client", "topic", "consumed"],
  "Clients > Profiles": ["profile", "member"],
  "Logs > Event log": ["topic", "error", "failing"],
  "Logs > Delivery tasks": ["failing", "output"],
  "Logs > Overflow": ["topic", "waiting"],
  "Logs > Overflow > opened > Payload": ["payload", "header-name", "header-value"],
  "Logs > Audit trail": ["waiting"],
  "Identity & Access > Users": ["user"],
  "Identity & Access > Tokens": ["token"],
  "Identity & Access > Grants": ["user", "token"],
  "Queue waiting > Messages": ["waiting", "topic"],
  "Queue waiting > Messages > opened": ["topic", "payload", "header-name", "header-value"],
  "Queue consumed > Consumers": ["client"],
};

test("markup stays text on every screen, and a payload is saved instead of shown", async ({
  page,
  plant,
  clients,
  open,
}) => {
  test.slow();
  await furnish(plant, clients, markup);
  const grants = { "*": ROLES.administrator };
  await plant.api.call("createUser", { body: { name: markup("user"), password: "a long password", grants } });
  const { token } = await plant.api.call("createToken", { body: { name: markup("token"), grants } });
  await open("overview", { token });

  const texts: Record<string, string> = {};
  const downloads = new Set<string>();
  await tour(page, markup, async (place, scope) => {
    await expect(page.locator("[data-injected]"), place).toHaveCount(0);
    texts[place] = await scope.innerText();
    const links = page.locator("a[download]");
    for (const href of await links.evaluateAll((all: HTMLAnchorElement[]) => all.map((link) => link.href))) {
      downloads.add(href);
    }
  });
  for (const [place, kinds] of Object.entries(SHOWN)) {
    for (const kind of kinds) expect.soft(texts[place], place).toContain(markup(kind));
  }

  // The publisher called it text/html. A pasted address has no `download` attribute to protect it.
  const payloads = [...downloads].filter((href) => new URL(href).pathname.endsWith("/body"));
  expect(payloads.length).toBeGreaterThan(1);
  for (const href of payloads) {
    const saving = page.waitForEvent("download");
    await expect(page.goto(href)).rejects.toThrow("Download is starting");
    const saved = await saving;
    expect(saved.suggestedFilename()).not.toMatch(/\.(x?html?|svg)$/);
    expect(await readFile(await saved.path(), "utf8")).toBe(markup("payload"));
  }
});

import { expect } from "vitest";
import { test } from "../../../testing/console.tsx";
import type { Locator } from "../../../testing/operator.ts";
import { click, dialog, fill, openDialogs, press, role } from "../../../testing/operator.ts";

const password = "a long password";

test("a grant that was taken away does not come back, and adding a member replaces nothing", async ({
  api,
  browser,
}) => {
  const grant = (name: string): Locator => role("checkbox", name, dialog);
  const bo = { params: { name: "bo" } };
  await api.call("createUser", {
    body: {
      name: "ada",
      password,
      grants: { default: ["read", "messages:publish", "messages:consume", "admin"] },
    },
  });
  await api.call("createUser", {
    body: { name: "bo", password, grants: { default: ["read", "messages:publish"] } },
  });
  await browser.open("access", { name: "ada", password });

  await press("Change grants of bo");
  await api.call("patchUser", { ...bo, body: { grants: { default: ["read"] } } });
  await click(grant("messages:consume"));
  await press("Save grants", dialog);
  await expect.poll(role("alert", undefined, dialog)).toHaveTextContent("Nothing was saved");
  await expect.poll(grant("messages:publish")).not.toBeChecked();
  await press("Save grants", dialog);
  await expect.poll(openDialogs).toEqual([]);

  await press("New user");
  await fill("Name", "bo");
  await click(grant("They have a user already"));
  await press("Add user", dialog);
  await expect.poll(dialog).toHaveTextContent("They are a member already");
  expect((await api.call("getUser", bo)).grants).toEqual({ default: ["read", "messages:consume"] });
});

import { screen, waitFor, within } from "@testing-library/react";
import { userEvent } from "@testing-library/user-event";
import { expect } from "vitest";

type Name = string | RegExp;

/** Finds an element afresh at each call, so that `expect.poll` can wait for it. Throws unless there is exactly one. */
export type Locator = () => HTMLElement;

export function role(kind: string, name?: Name, scope: Locator = () => document.body): Locator {
  return () => within(scope()).getByRole(kind, { name });
}

export const field = (name: Name): Locator => role("textbox", name);
export const button = (name: Name, scope?: Locator): Locator => role("button", name, scope);
export const dialog: Locator = role("dialog");
export const openDialogs = (): HTMLElement[] => screen.queryAllByRole("dialog");
export const announcements: Locator = role("log");

/** For a password field, which has no role. */
export function labelled(label: Name): Locator {
  return () => screen.getByLabelText(label);
}

/** The innermost element on the screen that has the text, and not its echo in the live region. Null if none has. */
export function shown(text: Name): () => HTMLElement | null {
  const has = (element: Element | null): boolean => {
    const content = element?.textContent.replace(/\s+/g, " ").trim() ?? "";
    return typeof text === "string" ? content.includes(text) : text.test(content);
  };
  return () =>
    within(screen.getByRole("main", { hidden: true })).queryByText(
      (_, element) => has(element) && ![...(element?.children ?? [])].some(has),
    );
}

/** Waits until the control is there and can be used. */
function ready(control: Locator): Promise<HTMLElement> {
  return waitFor(() => {
    const element = control();
    expect(element).not.toHaveAttribute("aria-disabled", "true");
    expect(element).not.toHaveAttribute("readonly");
    return element;
  });
}

export async function click(control: Locator): Promise<void> {
  await userEvent.click(await ready(control));
}

export function press(name: Name, scope?: Locator): Promise<void> {
  return click(button(name, scope));
}

export function openTab(name: string): Promise<void> {
  return click(role("tab", name));
}

export async function choose(select: Name, option: string): Promise<void> {
  await press(select);
  await click(role("option", option));
}

/** Replaces the text of a field, which is given by its name if it is a plain text field. */
export async function fill(target: string | Locator, text: string): Promise<void> {
  await userEvent.clear(await ready(typeof target === "string" ? field(target) : target));
  if (text !== "") await userEvent.paste(text);
}

/** Types into whatever has the focus. A special key is written as `{Enter}`. */
export async function type(keys: string): Promise<void> {
  await userEvent.keyboard(keys);
}

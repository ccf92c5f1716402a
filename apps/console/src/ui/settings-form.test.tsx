import { act, renderHook } from "@testing-library/react";
import { expect, test } from "vitest";
import { z } from "zod";
import { TIME } from "./amount.ts";
import { amount, lines } from "./field-schemas.ts";
import { type SettingsFormApi, useSettingsForm } from "./settings-form.tsx";

const ms = amount(TIME, z.number());
const schema = z.object({ topics: lines(), expiry: z.object({ defaultMs: ms, ceilingMs: ms }) });

type Saved = z.output<typeof schema>;

const SAVED: Saved = { topics: ["a"], expiry: { defaultMs: 1_000, ceilingMs: 2_000 } };

interface Opened {
  form: () => SettingsFormApi<typeof schema>;
  /** The settings are read again, as after anyone's save. */
  refresh: (change: Partial<Saved>) => void;
  typeDefault: (text: string, unit?: string) => void;
}

function open(): Opened {
  const { result, rerender } = renderHook((saved) => useSettingsForm(schema, saved), { initialProps: SAVED });
  return {
    form: () => result.current,
    refresh: (change) => rerender({ ...SAVED, ...change }),
    typeDefault(text, unit = "seconds") {
      act(() => result.current.field("expiry.defaultMs").onChange({ text, unit }));
    },
  };
}

test("an untouched field follows each of a colleague's changes, and is not sent", () => {
  const { form, refresh, typeDefault } = open();
  typeDefault("5");
  for (const ceilingMs of [3_000, 4_000]) {
    refresh({ expiry: { defaultMs: 1_000, ceilingMs } });
    expect(form().after.expiry).toEqual({ defaultMs: 5_000, ceilingMs });
    expect(form().patch).toEqual({ expiry: { defaultMs: 5_000 } });
  }
});

test("a typed figure keeps its unit when a colleague saves another", () => {
  const { form, refresh, typeDefault } = open();
  typeDefault("5");
  refresh({ expiry: { defaultMs: 7_200_000, ceilingMs: 2_000 } });
  expect(form().values.expiry.defaultMs).toEqual({ text: "5", unit: "seconds" });
});

test("a field that was typed back to what it held follows a colleague again", () => {
  const { form, refresh, typeDefault } = open();
  typeDefault("5");
  typeDefault("1");
  refresh({ expiry: { defaultMs: 9_000, ceilingMs: 2_000 } });
  expect(form()).toMatchObject({ isChanged: false, after: { expiry: { defaultMs: 9_000 } } });
});

test("Undo shows what is saved now, and the fields follow from then on", () => {
  const { form, refresh, typeDefault } = open();
  typeDefault("5");
  refresh({ expiry: { defaultMs: 8_000, ceilingMs: 2_000 } });
  act(() => form().reset());
  expect(form()).toMatchObject({ isChanged: false, after: { expiry: { defaultMs: 8_000 } } });
  refresh({ expiry: { defaultMs: 9_000, ceilingMs: 2_000 } });
  expect(form()).toMatchObject({ isChanged: false, after: { expiry: { defaultMs: 9_000 } } });
});

test("what is typed while a save is on its way is kept, and alone is left to save", async () => {
  const { form, refresh, typeDefault } = open();
  typeDefault("5");
  await act(async () => form().submit(() => undefined));
  act(() => form().field("topics").onChange("a\nb"));
  refresh({ expiry: { defaultMs: 5_000, ceilingMs: 2_000 } });
  act(() => form().resetSubmitted());
  expect(form().patch).toEqual({ topics: ["a", "b"] });
});

test("the same amount in another unit is no change, and one that cannot be read is", () => {
  const { form, typeDefault } = open();
  typeDefault("1000", "ms");
  expect(form().isChanged).toBe(false);
  typeDefault("soon");
  expect(form().isChanged).toBe(true);
  expect(form().patch).toEqual({});
});

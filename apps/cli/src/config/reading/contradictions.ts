import { definitionFrom, nameKey, validateDefinition } from "@respool/core";
import type { Mistake } from "./mistakes.ts";
import { placeOf } from "./read-settings.ts";
import type { Declared } from "./read-workspaces.ts";

export function mistakeIn(item: Declared, field: string, words: string): Mistake {
  return { ...placeOf(item, field), words };
}

/** What every server would refuse, though each value is valid by itself. */
export function contradictions(declared: readonly Declared[]): Mistake[] {
  const profileOf = new Map<string, string>();
  return declared.flatMap((item) => {
    if (item.kind === "queue") {
      const refusal = validateDefinition(null, definitionFrom(item.input, null));
      return refusal ? [mistakeIn(item, refusal.fields?.[0]?.field ?? "", refusal.message)] : [];
    }
    if (item.kind !== "client-profile") return [];
    return item.input.members.flatMap((member, index) => {
      const key = JSON.stringify([item.workspace, nameKey(member)]);
      const first = profileOf.get(key) ?? item.name;
      profileOf.set(key, first);
      const words = `This member is in the client profile ${JSON.stringify(first)} too. It can have only one.`;
      return first === item.name ? [] : [mistakeIn(item, `members.${index}`, words)];
    });
  });
}

import { type Environment, fillVariables } from "../variables.ts";
import type { Mistake, Place } from "./mistakes.ts";
import { nearest } from "./nearest.ts";
import type { Entries, Tree } from "./parse-tree.ts";

const ESCAPE = "Write $${ for a literal ${.";

/** Takes a tree apart, and notes each mistake in place of stopping at it. A `label` names the key in a mistake. */
export class TreeReader {
  readonly mistakes: Mistake[];
  readonly #env: Environment;

  constructor(env: Environment, mistakes: Mistake[]) {
    this.#env = env;
    this.mistakes = mistakes;
  }

  note(at: Place, message: string): undefined {
    this.mistakes.push({ ...at, message: message.replace(/^a /, "A ") });
  }

  /** A key with nothing under it is an empty map. */
  entries(tree: Tree, label: string, form = "keys with values, each as key: value"): Entries | undefined {
    if (tree.kind === "map") return tree.entries;
    if (tree.kind === "empty") return new Map();
    if (tree.kind === "faulty") return undefined;
    return this.note(tree.at, `${label} must hold ${form}${tree.kind === "list" ? ", and not a list" : ""}.`);
  }

  /** Notes the keys that are not known, and gives those that they were probably meant to be. */
  checkKeys(entries: Entries, known: readonly string[], label: string): string[] {
    return [...entries].flatMap(([key, { at, value }]) => {
      if (known.includes(key)) return [];
      // With the colon or the space missing, the value has become part of the key.
      const [name = "", rest] = key.split(value.kind === "empty" ? /[:=\s]/ : /[:=]/, 2);
      const meant = nearest(name, known);
      const advice = meant ? `Did you mean ${meant}?` : `The keys are ${known.join(", ")}.`;
      if (rest !== undefined && meant === name) this.note(at, `${name} needs a colon and a space after it.`);
      else this.note(at, `${JSON.stringify(name.slice(0, 60))} is not a key of ${label}. ${advice}`);
      return meant ?? [];
    });
  }

  name(key: string, at: Place): string | undefined {
    const filled = fillVariables(key, {});
    return filled.kind === "filled"
      ? filled.text
      : this.note(at, `A name cannot come from a variable. ${ESCAPE}`);
  }

  /** With `mayBeUnset`, a variable that is not set gives no text and no mistake. */
  text(tree: Tree, label: string, mayBeUnset = false): { text: string; template?: string } | undefined {
    if (tree.kind === "faulty") return undefined;
    if (tree.kind === "empty")
      return this.note(tree.at, `${label} has no value. One that begins with # or & needs quotes.`);
    if (tree.kind === "null")
      return this.note(tree.at, `${label} cannot be null. Give it a value, or leave it out.`);
    if (tree.kind !== "text")
      return this.note(
        tree.at,
        `${label} must be a single value. One with brackets or a colon needs quotes.`,
      );
    const filled = fillVariables(tree.text, this.#env);
    if (filled.kind === "filled")
      return { text: filled.text, ...(filled.hasVariable && { template: tree.text }) };
    if (filled.kind === "malformed")
      return this.note(tree.at, `${label} has a \${ that is not of the form \${NAME}. ${ESCAPE}`);
    for (const name of mayBeUnset ? [] : filled.names)
      this.note(tree.at, `${label} needs the variable ${name}, which is not set or is empty.`);
    return undefined;
  }
}

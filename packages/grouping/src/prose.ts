import { placeholderName, withPluralCounts } from "./placeholder.ts";
import { textAfter, textBefore } from "./surroundings.ts";
import { findVariables, type Variable } from "./variables.ts";

const TERMINAL_COLOUR = /\p{Cc}\[[\d;]{1,20}m/gu;
const BLANKS = /(?:(?!\n)[\s\p{Cc}])+/gu;
/** Zero-width and direction marks would make two labels differ unseen, or one read backwards. */
const INVISIBLE = /\p{Cf}/gu;
/** What may stand between the items of a list, or between the parts of one compound value. */
const JOINER =
  /^(?:[-:/+=.^%]{0,2}| | - |,? (?:and|or) | \| |, ?(?:(?:null|None|true|false|True|False), ?){0,8})$/;

/** Puts placeholders in plain text. Lines stay lines, unless a quotation runs across them. */
export function proseTemplate(prose: string): string {
  const text = cleaned(prose);
  let template = "";
  let copiedTo = 0;
  for (const { shape, start, end } of joinLists(text, findVariables(text))) {
    const name = placeholderName(
      shape,
      text.slice(start, end),
      textBefore(text, start),
      textAfter(text, end),
    );
    template += `${text.slice(copiedTo, start)}‹${name}›`;
    copiedTo = end;
  }
  return withPluralCounts(template + text.slice(copiedTo));
}

function cleaned(text: string): string {
  // All of an error's text passes here after it is decoded, so none of it can pass for a placeholder.
  return text
    .replaceAll("‹", "<")
    .replaceAll("›", ">")
    .replace(TERMINAL_COLOUR, "")
    .replace(INVISIBLE, "")
    .replace(BLANKS, " ");
}

/** A list is one variable, whatever its length. */
function joinLists(text: string, variables: readonly Variable[]): Variable[] {
  const joined: Variable[] = [];
  for (const variable of variables) {
    const last = joined.at(-1);
    if (last !== undefined && JOINER.test(text.slice(last.end, variable.start))) {
      joined[joined.length - 1] = { ...last, end: variable.end };
    } else {
      joined.push(variable);
    }
  }
  return joined;
}

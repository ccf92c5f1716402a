/** Rules judge a variable by this much text on either side, which makes their cost constant. */
const REACH_CHARS = 40;

export function textBefore(text: string, index: number): string {
  return text.slice(Math.max(0, index - REACH_CHARS), index);
}

export function textAfter(text: string, index: number): string {
  return text.slice(index, index + REACH_CHARS);
}

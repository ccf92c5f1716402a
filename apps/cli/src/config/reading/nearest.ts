import leven from "leven";

function simplified(word: string): string {
  return word.toLowerCase().replace(/[-_\s]/g, "");
}

/** Letters that are only out of order count as one slip. */
function slips(a: string, b: string): number {
  const edits = leven(a, b);
  return [...a].sort().join() === [...b].sort().join() ? Math.min(edits, 1) : edits;
}

/** The known word that this one was probably meant to be. */
export function nearest(word: string, known: readonly string[]): string | undefined {
  const given = simplified(word).slice(0, 100);
  const mostEdits = given.length < 4 ? 1 : given.length < 10 ? 2 : 3;
  return known
    .map((candidate) => ({ candidate, edits: slips(given, simplified(candidate)) }))
    .filter(
      ({ candidate, edits }) =>
        edits <= mostEdits || (given.length > 4 && simplified(candidate).includes(given)),
    )
    .sort((a, b) => a.edits - b.edits)[0]?.candidate;
}

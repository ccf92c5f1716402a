/** A header may have 10,240 bytes, and the selector's other conditions need some. */
const LIST_BYTES = 9_000;

/** Splits message ids into lists for `JMSMessageID IN (…)`, each of which fits in a header. */
export function idLists(ids: Iterable<string>): { ids: string[]; text: string }[] {
  const lists: { ids: string[]; text: string }[] = [];
  let roomBytes = 0;
  for (const id of ids) {
    const literal = `'${id.replaceAll("'", "''")}'`;
    const bytes = Buffer.byteLength(literal.replace(/[\\\n\r:]/g, "..")) + 1;
    const last = lists.at(-1);
    if (last && bytes <= roomBytes) {
      last.ids.push(id);
      last.text += `,${literal}`;
      roomBytes -= bytes;
    } else {
      lists.push({ ids: [id], text: literal });
      roomBytes = LIST_BYTES - bytes;
    }
  }
  return lists;
}

/** The messages of a batch share their time, and a number this large is slow to write in base 36. */
let lastTime = { ms: Number.NaN, text: "" };

/** The time keeps ids apart across installations, for receivers that drop duplicates by id. */
export function publicMessageId(message: { id: number; publishedAt: number }): string {
  const { id, publishedAt } = message;
  if (publishedAt !== lastTime.ms) lastTime = { ms: publishedAt, text: `${publishedAt.toString(36)}-` };
  return lastTime.text + id.toString(36).padStart(8, "0");
}

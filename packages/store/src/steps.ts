/** The most rows that one step of background work touches, so that it never holds up a confirm for long. */
export const STEP_ROWS = 1_000;

/** What a step of background work says. */
export interface Progress {
  /** How many rows it dealt with. */
  done: number;
  /** The next step should follow at once. */
  more: boolean;
}

export const IDLE: Progress = { done: 0, more: false };

/** Of a step that asked for `STEP_ROWS`, and got these. */
export function progressOver(rows: readonly unknown[]): Progress {
  return { done: rows.length, more: rows.length === STEP_ROWS };
}

/** The first copies that fit in `maxBytes` together, and at least one. */
export function withinBytes<Sized extends { size: number }>(
  copies: readonly Sized[],
  maxBytes: number,
): Sized[] {
  let bytes = 0;
  return copies.filter(({ size }, index) => {
    bytes += size;
    return index === 0 || bytes <= maxBytes;
  });
}

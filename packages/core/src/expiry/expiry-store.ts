import type { Progress } from "@respool/store";

export interface ExpiryStore {
  /** Takes overdue messages from anywhere in any queue, but not those in flight. */
  sweep(now: number): Promise<Progress>;
}

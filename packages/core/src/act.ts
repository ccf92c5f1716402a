/** Who does something, and when. */
export interface Act {
  actor: string;
  now: number;
}

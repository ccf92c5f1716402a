export interface Reach {
  /** Takes in the failures that are in Overflow. */
  includeOverflow?: boolean;
}

/** What a search asks for. A job keeps it in its plan. */
export interface SearchFilter extends Reach {
  causeId: number | null;
  queue: string | null;
  /** In lower case. Every failure contains the empty text. */
  text: string;
  /** A job of the first stored format lacks it, and must take no more than its search counted: the text as it is stored. */
  asShown?: true;
  /** One that the cause's template takes out of the error. */
  value: { text: string; template: string } | null;
  from: number | null;
  before: number | null;
}

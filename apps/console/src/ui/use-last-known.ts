import { useState } from "react";

/** What is open in a dialog stays there when it leaves the list behind it. */
export function useLastKnown<Item>(current: Item | undefined): Item | undefined {
  const [last, setLast] = useState(current);
  if (current !== undefined && current !== last) setLast(current);
  return current ?? last;
}

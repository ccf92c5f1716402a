import { useState } from "react";

/**
 * Grows when failures have left, by whoever's hand, so that a finished search counts again. One that is still
 * running is let finish first, or it never would while a replay goes on.
 */
export function useDepartures(failures: number): { round: number; recount: (() => void) | null } {
  const [state, setState] = useState({ failures, round: 0, isDue: false });
  if (failures !== state.failures)
    setState({ ...state, failures, isDue: state.isDue || failures < state.failures });
  const recount = (): void => setState({ failures, round: state.round + 1, isDue: false });
  return { round: state.round, recount: state.isDue ? recount : null };
}

import { isObject, type Seen } from "@respool/contracts";
import { useState } from "react";
import { hasCode } from "./api-error.ts";

// Whatever destroys or replaces something sends `seen`, and puts its request through a `Guard`. If the server refuses
// it as `changed-meanwhile`, the guard reads the new state first, so that the refusal and that state appear together.

export type Guard = <Result>(answer: Promise<Result>) => Promise<Result>;

function guardWith(renew: () => Promise<void>): Guard {
  return (answer) =>
    answer.catch(async (error: unknown) => {
      // If it cannot be read, the old state stays, and is refused again.
      if (hasCode(error, "changed-meanwhile")) await renew().catch(() => undefined);
      throw error;
    });
}

/** For a dialog: what it shows holds still until the server says that it has changed. */
export function useSeen<State>(
  first: State,
  read: (before: State) => Promise<State>,
  onRenewed?: (now: State, before: State) => void,
): [State, Guard] {
  const [state, setState] = useState(first);
  const guard = guardWith(async () => {
    const now = await read(state);
    setState(now);
    onRenewed?.(now, state);
  });
  return [state, guard];
}

/** What `saved` has where `change` would write. Fields that are in `kept` stay as they are there. */
export function seenFor(change: object, saved: object, kept: Seen = {}): Seen {
  const fields = Object.entries(change).map(([key, next]): [string, unknown] => {
    const now = (saved as Seen)[key] ?? null;
    const earlier = kept[key];
    if (isObject(next) && isObject(now) && earlier !== null)
      return [key, seenFor(next, now, isObject(earlier) ? earlier : {})];
    if (earlier !== undefined) return [key, earlier];
    // Of an output that is being removed: its address, and not its health.
    const texts = isObject(now) && Object.entries(now).filter(([, value]) => typeof value === "string");
    return [key, texts ? Object.fromEntries(texts) : now];
  });
  return Object.fromEntries(fields);
}

/** For a form over live settings: a field that is being edited hides a colleague's change, so its value is kept. */
export function useSeenFields(change: object, saved: object, read: () => Promise<object>): [Seen, Guard] {
  const [kept, setKept] = useState<Seen>({});
  const seen = seenFor(change, saved, kept);
  if (JSON.stringify(seen) !== JSON.stringify(kept)) setKept(seen);
  const guard = guardWith(async () => setKept(seenFor(change, await read())));
  return [
    seen,
    async (answer) => {
      const result = await guard(answer);
      // What is typed while this is on its way replaces one's own change.
      if (isObject(result)) setKept(seenFor(change, result));
      return result;
    },
  ];
}

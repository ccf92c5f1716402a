import type { At } from "@respool/core";

/** A noun's operations as a workspace offers them: their `At` is filled in. */
export type InWorkspace<Operations> = {
  [Name in keyof Operations]: Operations[Name] extends (at: At, ...args: infer Args) => infer Result
    ? (...args: Args) => Result
    : never;
};

export function inWorkspace<Operations extends Record<string, (at: At, ...args: never) => unknown>>(
  operations: Operations,
  at: () => At,
): InWorkspace<Operations> {
  const bound = Object.entries(operations).map(([name, run]) => [
    name,
    (...args: never) => run(at(), ...args),
  ]);
  return Object.fromEntries(bound);
}

import { useMutation } from "@tanstack/react-query";
import { watchAction } from "./live-updates.ts";
import { refresh } from "./refresh.ts";

export interface Action<Argument> {
  run: (argument: Argument) => void;
  isBusy: boolean;
  error: Error | null;
  reset: () => void;
}

interface Outcomes<Argument, Result> {
  /** Called once the screen shows the change. */
  onDone?: (result: Result, argument: Argument) => void;
  onError?: (error: Error) => void;
}

/** Something the operator does. What it touched is refreshed afterwards, also while updates are paused. */
export function useAction<Result, Argument = void>(
  act: (argument: Argument) => Promise<Result>,
  { onDone, onError }: Outcomes<Argument, Result> = {},
): Action<Argument> {
  const mutation = useMutation({
    mutationFn: (argument: Argument) => act(argument),
    onMutate: () => watchAction(),
    onSuccess: async (result, argument, refreshTouched) => {
      await refreshTouched();
      onDone?.(result, argument);
    },
    onError: (error) => {
      onError?.(error);
      // A refusal often means that the screen is out of date, in a way that nothing has reported.
      void refresh(() => true);
    },
  });
  return { run: mutation.mutate, isBusy: mutation.isPending, error: mutation.error, reset: mutation.reset };
}

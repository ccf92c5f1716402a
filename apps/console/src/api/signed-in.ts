import { type Caller, personOf } from "@respool/contracts";
import { replaceEqualDeep } from "@tanstack/react-query";
import { connection } from "./connection.ts";
import { queryClient } from "./query-client.ts";
import { Store } from "./store.ts";

interface SignedIn {
  /** Whom this tab shows. Every request says so, and the server refuses it if the cookie is another's. */
  caller: Caller | null;
  /** Another tab's sign-in has replaced the person whom this one showed. */
  wasReplaced: boolean;
}

export const CALLER_KEY = ["caller"];

export const signedIn: Store<SignedIn> = new Store<SignedIn>({ caller: null, wasReplaced: false });

export function personShown(): string | undefined {
  const { caller } = signedIn.state;
  return caller ? personOf(caller) : undefined;
}

/** Carries on as `caller`. Nothing that was read for another person is kept. */
export function adopt(caller: Caller): Caller {
  const isOther = (personShown() ?? personOf(caller)) !== personOf(caller);
  if (isOther) {
    queryClient.removeQueries({ predicate: ({ queryKey }) => queryKey[0] !== CALLER_KEY[0] });
    connection.update({ areUpdatesPaused: false });
  }
  signedIn.update({
    caller: replaceEqualDeep(signedIn.state.caller, caller),
    ...(isOther && { wasReplaced: true }),
  });
  if (connection.state.isSignedOut) {
    connection.update({ isSignedOut: false, misses: 0 });
    void queryClient.invalidateQueries({ predicate: ({ queryKey }) => queryKey[0] !== CALLER_KEY[0] });
  }
  return caller;
}

/** Carries on as the person who has just signed in here. */
export function enter(caller: Caller): void {
  // An answer that is on its way is about the earlier cookie.
  void queryClient.cancelQueries({ queryKey: CALLER_KEY });
  adopt(caller);
  signedIn.update({ wasReplaced: false });
}

export function askWhoIsSignedIn(): void {
  void queryClient.refetchQueries({ queryKey: CALLER_KEY }, { cancelRefetch: false });
}

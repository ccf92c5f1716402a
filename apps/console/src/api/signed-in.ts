import { type Caller, personOf } from "@respool/contracts";
import { replaceEqualDeep } from "@tanstack/react-query";
import { connection } from "./connection.ts";
import { queryClient } from "./query-client.ts";
import { Store } from "./store.ts";

interface SignedIn {
  /** Whom this tab shows. Every request says so, and the server refuses it if the cookie is another's. */
  session: Caller | null;
  /** Another tab's sign-in has replaced the person whom this one showed. */
  wasReplaced: boolean;
}

export const SESSION_KEY = ["session"];

export const signedIn: Store<SignedIn> = new Store<SignedIn>({ session: null, wasReplaced: false });

export function personShown(): string | undefined {
  const { session } = signedIn.state;
  return session ? personOf(session) : undefined;
}

/** Carries on as `session`. Nothing that was read for another person is kept. */
export function adopt(session: Caller): Caller {
  const isOther = (personShown() ?? personOf(session)) !== personOf(session);
  if (isOther) {
    queryClient.removeQueries({ predicate: ({ queryKey }) => queryKey[0] !== SESSION_KEY[0] });
    connection.update({ areUpdatesPaused: false });
  }
  signedIn.update({
    session: replaceEqualDeep(signedIn.state.session, session),
    ...(isOther && { wasReplaced: true }),
  });
  if (connection.state.isSignedOut) {
    connection.update({ isSignedOut: false, misses: 0 });
    void queryClient.invalidateQueries({ predicate: ({ queryKey }) => queryKey[0] !== SESSION_KEY[0] });
  }
  return session;
}

/** Carries on as the person who has just signed in here. */
export function enter(session: Caller): void {
  // An answer that is on its way is about the earlier cookie.
  void queryClient.cancelQueries({ queryKey: SESSION_KEY });
  adopt(session);
  signedIn.update({ wasReplaced: false });
}

export function askWhoIsSignedIn(): void {
  void queryClient.refetchQueries({ queryKey: SESSION_KEY }, { cancelRefetch: false });
}

import type { Session } from "@respool/contracts";
import { queryClient } from "../api/query-client.ts";
import { adopt, SESSION_KEY, signedIn } from "../api/signed-in.ts";

/** Carries on as the person who has just signed in here. */
export function enter(session: Session): void {
  // An answer that is on its way is about the earlier cookie.
  void queryClient.cancelQueries({ queryKey: SESSION_KEY });
  adopt(session);
  signedIn.update({ wasReplaced: false });
}

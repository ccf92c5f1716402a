import type { CoreDatabase } from "../tx.ts";
import type { AccessStore } from "./access-store.ts";
import { setupStore } from "./setup-store.ts";
import { signInStore } from "./sign-in-store.ts";
import { tokenStore } from "./token-store.ts";
import { userStore } from "./user-store.ts";

export function accessStore(database: CoreDatabase): AccessStore {
  return {
    ...userStore(database),
    ...setupStore(database),
    ...tokenStore(database),
    ...signInStore(database),
  };
}

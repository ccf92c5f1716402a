import type { Grants, Refusal } from "@respool/contracts";
import type { SetupCodeRow, SignInRow, TokenRow, UserRow } from "@respool/store";
import type { Act } from "../act.ts";

export interface UserRecord extends Omit<UserRow, "key" | "administrator" | "grants" | "addresses"> {
  grants: Grants;
  addresses: string[];
}

export type NewUser = Pick<UserRecord, "name" | "grants"> & { passwordHash: string };

export type UserChange =
  | { kind: "grants"; grants: Grants }
  /** Ends every sign-in of the user but `keptSessionId`. */
  | { kind: "password"; passwordHash: string; keptSessionId: number | null }
  | { kind: "delete" };

export interface TokenRecord extends Omit<TokenRow, "hash" | "grants"> {
  grants: Grants;
}

export type TokenTimes = Pick<TokenRecord, "id" | "expiresAt" | "lastUsedAt">;

/** A console's sign-in. It holds no grants of its own, so it ends with its user or token. */
export type SessionRecord = SignInRow;

/** A user, as they were when their password was checked, or a token. */
export type SessionOwner = { user: UserRecord; addressHash: string } | { tokenHash: string };

export type SetupCode = SetupCodeRow;

export interface AttemptCounter {
  key: string;
  most: number;
}

/** Names are compared by their `nameKey`. */
export interface UserStore {
  hasAdministrator(): Promise<boolean>;
  findUser(by: { id: number } | { name: string }): Promise<UserRecord | null>;
  /** Whether a user or a token has, or has had, this name. */
  isActorName(name: string): Promise<boolean>;
  /** In no order. */
  listUsers(): Promise<UserRecord[]>;
  createUser(user: NewUser, act: Act): Promise<UserRecord | Refusal>;
  /**
   * `decide` is called inside the transaction, and may throw a refusal. A change that would leave no
   * administrator with a password is refused. Null if there is no such user.
   */
  changeUser(
    name: string,
    decide: (user: UserRecord) => UserChange,
    act: Act,
  ): Promise<UserRecord | Refusal | null>;
  /**
   * Gives the subject's user these grants. A new one gets the first of `names` that is free. Without any
   * grant nobody is created, the sign-ins of a known user end, and the answer is null.
   */
  saveProviderUser(
    user: { subject: string; names: string[]; grants: Grants },
    act: Act,
  ): Promise<UserRecord | Refusal | null>;
}

export interface SetupStore {
  /** Unless told to keep them, it replaces the earlier ones of its purpose. */
  setSetupCode(code: SetupCode, earlier?: "keep" | "replace"): Promise<void>;
  /** Uses the code up, and creates the user or restores the one of that name. Null if the code is not valid. */
  useSetupCode(codeHash: string, user: NewUser, now: number): Promise<UserRecord | Refusal | null>;
  setConsoleAddress(url: string): Promise<void>;
  consoleAddress(): Promise<string | null>;
}

export interface TokenStore {
  createToken(
    token: Pick<TokenRecord, "name" | "grants" | "expiresAt"> & { hash: string },
    act: Act,
  ): Promise<TokenRecord | Refusal>;
  /** Also one that has expired. */
  findToken(by: { id: number } | { hash: string }): Promise<TokenRecord | null>;
  /** Oldest first. */
  listTokens(): Promise<TokenRecord[]>;
  /** Of those that have not been revoked. */
  tokenTimes(ids: readonly number[]): Promise<TokenTimes[]>;
  noteTokenUses(uses: readonly { id: number; lastUsedAt: number }[]): Promise<void>;
  revokeToken(token: TokenRecord, act: Act): Promise<void>;
}

export interface SignInStore {
  /**
   * Returns its id, or null if the user has been deleted or given another password since. Also forgets the
   * sessions that have expired.
   */
  createSession(
    session: { hash: string; expiresAt: number },
    owner: SessionOwner,
    now: number,
  ): Promise<number | null>;
  findSession(by: { id: number } | { hash: string }): Promise<SessionRecord | null>;
  deleteSession(hash: string): Promise<void>;
  /** Adds one to each counter, unless one is at its most: then that one is returned. A new one lasts `until`. */
  countAttempt<Counter extends AttemptCounter>(
    counters: readonly Counter[],
    now: number,
    until: number,
  ): Promise<Counter | null>;
  uncountAttempt(counters: readonly AttemptCounter[]): Promise<void>;
}

/** No secret is stored: only its hash. */
export type AccessStore = UserStore & SetupStore & TokenStore & SignInStore;

export function hasExpired({ expiresAt }: Pick<TokenTimes, "expiresAt">, now: number): boolean {
  return expiresAt !== null && expiresAt <= now;
}

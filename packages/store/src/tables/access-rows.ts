import type { Flag, Json } from "./columns.ts";

export interface UserRow {
  id: number;
  name: string;
  key: string;
  /** A user has either this or a `subject`. */
  passwordHash: string | null;
  /** Who they are to a provider of single sign-on, which its names and addresses are too changeable to say. */
  subject: string | null;
  grants: Json;
  administrator: Flag;
  createdAt: number;
  lastSignInAt: number | null;
  /** Hashes of those that they last signed in from. */
  addresses: Json;
}

export interface TokenRow {
  id: number;
  name: string;
  hash: string;
  grants: Json;
  createdAt: number;
  createdBy: string;
  expiresAt: number | null;
  lastUsedAt: number | null;
}

/** A console's sign-in. It holds no grants of its own, so it ends with its user or token. */
export interface SignInRow {
  id: number;
  userId: number | null;
  tokenHash: string | null;
  expiresAt: number;
}

export interface SetupCodeRow {
  /** `first` works only while there is no administrator. */
  purpose: "first" | "reset";
  hash: string;
  expiresAt: number | null;
}

import type {
  AccessQuery,
  Caller,
  CreatedToken,
  Grants,
  Page,
  Refusal,
  Token,
  TokenRequest,
} from "@respool/contracts";
import type { TokenRow } from "@respool/store";
import { publicId, readCursor, storedId, toPage } from "../ids.ts";
import { command, query } from "../operation.ts";
import { invalid, notFound } from "../refusal.ts";
import { isoTime } from "../time.ts";
import type { Tx } from "../tx.ts";
import { claimName } from "./actor-name.ts";
import { administersAll, reaches, validateGiving } from "./grant-rules.ts";
import { recordAccess } from "./record-access.ts";
import { hashSecret, newSecret } from "./secrets.ts";

interface TokenRecord extends Omit<TokenRow, "hash" | "grants"> {
  grants: Grants;
}

// A later time has no form with a year of four digits.
const LATEST_EXPIRY = Date.UTC(9999, 11, 31, 23, 59, 59, 999);

const TIMES = ["id", "expiresAt", "lastUsedAt"] as const;
const COLUMNS = [...TIMES, "name", "grants", "createdAt", "createdBy"] as const;

export function hasExpired({ expiresAt }: { expiresAt: number | null }, now: number): boolean {
  return expiresAt !== null && expiresAt <= now;
}

function tokenOf(row: Omit<TokenRow, "hash">): TokenRecord {
  return { ...row, grants: JSON.parse(row.grants) };
}

/** Also one that has expired. */
export async function findToken(tx: Tx, by: { id: number } | { hash: string }): Promise<TokenRecord | null> {
  const row = await tx.db
    .selectFrom("tokens")
    .select(COLUMNS)
    .where((eb) => eb.and(by))
    .executeTakeFirst();
  return row ? tokenOf(row) : null;
}

function view(token: TokenRecord, now: number): Token {
  return {
    id: publicId("token", token.id),
    name: token.name,
    grants: token.grants,
    createdAt: isoTime(token.createdAt),
    createdBy: token.createdBy,
    expiresAt: isoTime(token.expiresAt),
    expired: hasExpired(token, now),
    lastUsedAt: isoTime(token.lastUsedAt),
  };
}

async function create(
  tx: Tx,
  now: number,
  { name, grants, ...request }: TokenRequest,
  caller: Caller,
): Promise<CreatedToken | Refusal> {
  const expiresAt = request.expiresAt ? Math.min(Date.parse(request.expiresAt), LATEST_EXPIRY) : null;
  const refusal =
    validateGiving(caller, grants) ??
    (hasExpired({ expiresAt }, now)
      ? invalid("expiresAt", `must be later than the server's time, ${isoTime(now)}`)
      : await claimName(tx, name, "token"));
  if (refusal) return refusal;
  // The prefix lets a secret scanner recognise one that has leaked.
  const secret = `rsp_${newSecret()}`;
  const id = await tx.newId();
  const token = { id, name, grants, expiresAt, createdAt: now, createdBy: caller.name, lastUsedAt: null };
  await tx.sql.insertMany("tokens", [{ ...token, hash: hashSecret(secret), grants: JSON.stringify(grants) }]);
  await recordAccess(tx, { actor: caller.name, now }, "token.create", token);
  return { ...view(token, now), token: secret };
}

/** Oldest first. */
async function list(
  tx: Tx,
  now: number,
  { cursor, limit, workspace }: AccessQuery,
  caller: Caller,
): Promise<Page<Token>> {
  const afterId = readCursor(cursor, 1)?.[0] ?? 0;
  const visible = (await tx.db.selectFrom("tokens").select(COLUMNS).orderBy("id").execute())
    .map(tokenOf)
    .filter(({ id, grants }) => id > afterId && administersAll(caller, grants) && reaches(grants, workspace));
  return toPage(
    visible,
    limit,
    ({ id }) => [id],
    (token) => view(token, now),
  );
}

async function revoke(tx: Tx, now: number, id: string, caller: Caller) {
  const token = await findToken(tx, { id: storedId("token", id) });
  if (!token || !administersAll(caller, token.grants)) return notFound("token", id);
  await tx.db.deleteFrom("tokens").where("id", "=", token.id).execute();
  return recordAccess(tx, { actor: caller.name, now }, "token.revoke", token);
}

export const tokens = {
  create: command(create),
  list: query(list),
  revoke: command(revoke),
  isValid: query(async (tx, now: number, id: string) => {
    const token = await findToken(tx, { id: storedId("token", id) });
    return token !== null && !hasExpired(token, now);
  }),
  /** By id, of those that have not been revoked. */
  times: query(async ({ db, sql }, ids: readonly string[]) => {
    const wanted = sql.oneOf(ids.map((id) => storedId("token", id)));
    const rows = await db.selectFrom("tokens").select(TIMES).where("id", "in", wanted).execute();
    return new Map(rows.map(({ id, ...times }) => [publicId("token", id), times]));
  }),
  saveUses: command(({ sql }, usedAt: ReadonlyMap<string, number>) => {
    const rows = [...usedAt].map(([id, lastUsedAt]) => ({ id: storedId("token", id), lastUsedAt }));
    return sql.updateMany("tokens", ["lastUsedAt"], rows);
  }),
};

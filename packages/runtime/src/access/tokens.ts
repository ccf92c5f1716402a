import type { AccessQuery, CreatedToken, Page, Session, Token, TokenRequest } from "@respool/contracts";
import type { TokenRecord } from "@respool/core";
import {
  accepted,
  administersAll,
  authoriseGiving,
  hasExpired,
  hashSecret,
  invalid,
  isoTime,
  newSecret,
  notFound,
  publicId,
  reaches,
  readCursor,
  storedId,
  toPage,
} from "@respool/core";
import type { Context } from "../context.ts";
import type { LiveAccess } from "./live-access.ts";
import type { TokenUse } from "./token-use.ts";

// A later time has no form with a year of four digits.
const LATEST_EXPIRY = Date.UTC(9999, 11, 31, 23, 59, 59, 999);

export class Tokens {
  readonly #context: Context;
  readonly #use: TokenUse;
  readonly #liveAccess: LiveAccess;

  constructor(context: Context, use: TokenUse, liveAccess: LiveAccess) {
    this.#context = context;
    this.#use = use;
    this.#liveAccess = liveAccess;
  }

  async create({ name, grants, ...request }: TokenRequest, caller: Session): Promise<CreatedToken> {
    const { store, clock } = this.#context;
    authoriseGiving(caller, grants);
    const act = { actor: caller.name, now: clock.now() };
    const expiresAt = request.expiresAt ? Math.min(Date.parse(request.expiresAt), LATEST_EXPIRY) : null;
    if (hasExpired({ expiresAt }, act.now))
      throw invalid("expiresAt", `must be later than the server's time, ${isoTime(act.now)}`);
    // The prefix lets a secret scanner recognise one that has leaked.
    const token = `rsp_${newSecret()}`;
    const created = await store.access.createToken({ hash: hashSecret(token), name, grants, expiresAt }, act);
    return { ...this.#view(accepted(created)), token };
  }

  async list({ cursor, limit, workspace }: AccessQuery, caller: Session): Promise<Page<Token>> {
    const afterId = readCursor(cursor, 1)?.[0] ?? 0;
    const visible = (await this.#context.store.access.listTokens()).filter(
      ({ id, grants }) => id > afterId && administersAll(caller, grants) && reaches(grants, workspace),
    );
    return toPage(
      visible,
      limit,
      ({ id }) => [id],
      (token) => this.#view(token),
    );
  }

  async revoke(id: string, caller: Session): Promise<void> {
    const { store, clock } = this.#context;
    const token = await store.access.findToken({ id: storedId("token", id) });
    if (!token || !administersAll(caller, token.grants)) throw notFound("token", id);
    await store.access.revokeToken(token, { actor: caller.name, now: clock.now() });
    await this.#liveAccess.review();
  }

  #view(token: TokenRecord): Token {
    const { id, name, grants, createdAt, createdBy, expiresAt } = token;
    const lastUsedAt = this.#use.lastOf(token);
    return {
      id: publicId("token", id),
      name,
      grants,
      createdAt: isoTime(createdAt),
      createdBy,
      expiresAt: expiresAt === null ? null : isoTime(expiresAt),
      expired: hasExpired(token, this.#context.clock.now()),
      lastUsedAt: lastUsedAt === null ? null : isoTime(lastUsedAt),
    };
  }
}

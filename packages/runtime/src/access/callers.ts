import type { Caller } from "@respool/contracts";
import { ADMIN_TOKEN_CALLER, type Core, hashSecret, type Identified } from "@respool/core";
import type { Clock } from "../clock.ts";

const USE_PRECISION_MS = 60_000;

/** Finds out who is calling. It keeps each token's last use to the minute, so that no request waits for a write. */
export class Callers {
  readonly adminTokenHash: string | null;
  /** By token id. */
  readonly unsavedUses = new Map<string, number>();
  readonly #core: Core;
  readonly #clock: Clock;

  constructor({ core, clock }: { core: Core; clock: Clock }, adminToken: string | null) {
    this.#core = core;
    this.#clock = clock;
    this.adminTokenHash = adminToken && hashSecret(adminToken);
  }

  async byToken(token: string): Promise<Caller | null> {
    const hash = hashSecret(token);
    // It costs no read, and works while the database is away.
    if (hash === this.adminTokenHash) return ADMIN_TOKEN_CALLER;
    return this.admit(await this.#core.signIns.byToken(this.#clock.now(), hash, null));
  }

  async bySignIn(by: { id: string } | { secret: string }): Promise<Caller | null> {
    return this.admit(await this.#core.signIns.bySignIn(this.#clock.now(), by, this.adminTokenHash));
  }

  /** Counts as a use of the caller's token. */
  admit(identified: Identified | null): Caller | null {
    if (!identified) return null;
    const { caller, lastUsedAt = null } = identified;
    if (caller.tokenId) this.noteUse(caller.tokenId, lastUsedAt);
    return caller;
  }

  noteUse(tokenId: string, savedUseAt: number | null): void {
    const now = this.#clock.now();
    const last = this.unsavedUses.get(tokenId) ?? savedUseAt;
    if (last === null || Math.abs(now - last) >= USE_PRECISION_MS) this.unsavedUses.set(tokenId, now);
  }

  async saveUses(): Promise<void> {
    if (this.unsavedUses.size === 0) return;
    const uses = new Map(this.unsavedUses);
    await this.#core.tokens.saveUses(uses);
    for (const [id, usedAt] of uses) if (this.unsavedUses.get(id) === usedAt) this.unsavedUses.delete(id);
  }
}

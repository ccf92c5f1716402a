import { type Caller, grantsOn, Refusal } from "@respool/contracts";
import { type Core, holds } from "@respool/core";
import { Loop, type LoopHost } from "../background/loop.ts";
import type { ClientConnection } from "../clients/connection.ts";
import type { Nodes } from "../nodes/nodes.ts";
import { Rpc } from "../nodes/rpc.ts";
import type { Callers } from "./callers.ts";

const SWEEP_MS = 1_000;

interface Parts extends LoopHost {
  core: Core;
  nodes: Nodes;
  callers: Callers;
  clients: { all(): ClientConnection[] };
}

/** A connection or a request that goes on after its caller was checked. */
export interface OpenCall {
  caller: Caller;
  /** Why it may not go on, for its user as they are now. A token's grants never change. */
  validate(current: Caller): Refusal | null;
  end(why: Refusal): void;
}

function asOpenCall(connection: ClientConnection): OpenCall {
  const { caller, workspace } = connection;
  return {
    caller,
    validate(current) {
      const lost = grantsOn(caller.grants, workspace.name).find(
        (grant) => !holds(current, workspace.name, grant),
      );
      return lost ? new Refusal("forbidden", `The grant ${lost} was taken away.`) : null;
    },
    end: (why) => connection.end(why),
  };
}

/** Ends the connections and requests whose token, sign-in or grants are gone. */
export class LiveAccess {
  /** For deadlines, and for what another process has changed. */
  readonly sweep: Loop;
  readonly #parts: Parts;
  readonly #requests = new Set<OpenCall>();
  readonly #others: Rpc<null, number>;
  #nextExpiryAt = Infinity;

  constructor(parts: Parts) {
    this.#parts = parts;
    this.#others = new Rpc(parts.nodes, "access", () => this.#reviewHere());
    this.sweep = new Loop({ name: "access of connections", unit: "connections" }, parts, async (meter) => {
      meter.done += await this.#reviewHere();
      await parts.callers.saveUses();
      return Math.min(SWEEP_MS, this.#nextExpiryAt - parts.clock.now());
    });
  }

  /** Ends the request if its caller loses access, until the function returned is called. */
  watch(request: OpenCall): () => void {
    this.#requests.add(request);
    return () => this.#requests.delete(request);
  }

  /** After a change of access, and before it is confirmed: what is published next must not reach the caller on any node. */
  async review(): Promise<void> {
    await Promise.all([this.#reviewHere(), this.#others.callAll(null)]);
  }

  /** Returns how many it ended. */
  async #reviewHere(): Promise<number> {
    const { core, clock, clients, callers } = this.#parts;
    const calls = [...clients.all().map(asOpenCall), ...this.#requests];
    const ids = new Set(calls.flatMap(({ caller }) => caller.tokenId ?? []));
    const tokens = ids.size > 0 ? await core.tokens.times([...ids]) : null;
    const now = clock.now();
    let nextExpiryAt = Infinity;
    const validateToken = (id: string): Refusal | null => {
      const token = tokens?.get(id);
      if (!token) return new Refusal("unauthenticated", "The token was revoked.");
      const expiresAt = token.expiresAt ?? Infinity;
      if (expiresAt <= now) return new Refusal("unauthenticated", "The token has expired.");
      nextExpiryAt = Math.min(nextExpiryAt, expiresAt);
      callers.noteUse(id, token.lastUsedAt);
      return null;
    };
    const signedIn = new Map<string, Caller | null>();
    const validateSignIn = async (id: string, call: OpenCall): Promise<Refusal | null> => {
      if (!signedIn.has(id)) signedIn.set(id, await callers.bySignIn({ id }));
      const current = signedIn.get(id);
      return current
        ? call.validate(current)
        : new Refusal("unauthenticated", "Your sign-in has ended. Sign in again.");
    };

    let ended = 0;
    for (const call of calls) {
      const { tokenId, signInId } = call.caller;
      const why = (tokenId && validateToken(tokenId)) || (signInId && (await validateSignIn(signInId, call)));
      if (!why) continue;
      call.end(why);
      ended += 1;
    }
    this.#nextExpiryAt = nextExpiryAt;
    return ended;
  }
}

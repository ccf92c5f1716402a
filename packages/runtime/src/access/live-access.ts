import { grantsOn, Refusal, type Session } from "@respool/contracts";
import { hasExpired, holds, storedId } from "@respool/core";
import { Loop } from "../background/loop.ts";
import type { Clients } from "../clients/clients.ts";
import type { ClientConnection } from "../clients/connection.ts";
import type { Context } from "../context.ts";
import { Rpc } from "../nodes/rpc.ts";
import type { TokenUse } from "./token-use.ts";

const SWEEP_MS = 1_000;

type CallerOfSignIn = (signInId: string) => Promise<Session | null>;

/** A connection or a request that goes on after its caller was checked. */
export interface OpenCall {
  caller: Session;
  /** Why it may not go on, for its user as they are now. A token's grants never change. */
  objection(current: Session): Refusal | null;
  end(why: Refusal): void;
}

function asOpenCall(connection: ClientConnection): OpenCall {
  const { caller, workspace } = connection;
  return {
    caller,
    objection(current) {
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
  readonly #context: Context;
  readonly #clients: Clients;
  readonly #tokenUse: TokenUse;
  readonly #callerOf: CallerOfSignIn;
  readonly #requests = new Set<OpenCall>();
  readonly #others: Rpc<null, number>;
  #nextExpiryAt = Infinity;

  constructor(context: Context, clients: Clients, tokenUse: TokenUse, callerOf: CallerOfSignIn) {
    this.#context = context;
    this.#clients = clients;
    this.#tokenUse = tokenUse;
    this.#callerOf = callerOf;
    this.#others = new Rpc(context.nodes, "access", () => this.#reviewHere());
    this.sweep = new Loop({ name: "access of connections", unit: "connections" }, context, async (meter) => {
      meter.done += await this.#reviewHere();
      await tokenUse.save();
      return Math.min(SWEEP_MS, this.#nextExpiryAt - context.clock.now());
    });
  }

  /** Call the function returned when the request is over. */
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
    const { store, clock } = this.#context;
    const calls = [...this.#clients.all().map(asOpenCall), ...this.#requests];
    const ids = new Set(
      calls.flatMap(({ caller }) => (caller.tokenId ? storedId("token", caller.tokenId) : [])),
    );
    const times = ids.size > 0 ? await store.access.tokenTimes([...ids]) : [];
    const now = clock.now();
    const tokens = new Map(times.map((token) => [token.id, token]));
    this.#nextExpiryAt = times.reduce(
      (next, { expiresAt }) => (expiresAt !== null && expiresAt > now ? Math.min(next, expiresAt) : next),
      Infinity,
    );
    const validateToken = (id: string): Refusal | null => {
      const token = tokens.get(storedId("token", id));
      if (!token) return new Refusal("unauthenticated", "The token was revoked.");
      if (hasExpired(token, now)) return new Refusal("unauthenticated", "The token has expired.");
      this.#tokenUse.note(token);
      return null;
    };
    const signedIn = new Map<string, Session | null>();
    const validateSignIn = async (id: string, call: OpenCall): Promise<Refusal | null> => {
      if (!signedIn.has(id)) signedIn.set(id, await this.#callerOf(id));
      const current = signedIn.get(id);
      return current
        ? call.objection(current)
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
    return ended;
  }
}

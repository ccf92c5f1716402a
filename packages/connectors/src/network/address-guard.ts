import type { LookupAddress, LookupOptions } from "node:dns";
import { lookup } from "node:dns/promises";
import { isIP, type LookupFunction } from "node:net";
import { setTimeout } from "node:timers/promises";

const LOOKUP_BEHIND_PROXY_MS = 2_000;

/** Why no connection may be made to this IP address, or null. */
type AddressRule = (address: string) => string | null;
export type Resolver = (hostname: string, options: LookupOptions) => Promise<LookupAddress[]>;

const systemResolver: Resolver = (hostname, options) => lookup(hostname, { ...options, all: true });

export function hostOf(url: URL): string {
  return url.hostname.replace(/^\[|\]$/g, "");
}

/** Keeps connections away from refused addresses, whether a URL spells one out or a name leads to it. */
export class AddressGuard {
  readonly #refusal: AddressRule;
  readonly #resolve: Resolver;

  constructor(refusal: AddressRule, resolve: Resolver = systemResolver) {
    this.#refusal = refusal;
    this.#resolve = resolve;
  }

  /** A socket never looks up a literal address, so `lookup` alone would let it through. */
  validateUrl(url: URL): string | null {
    // The URL parser has already turned decimal, octal and hex spellings into the usual one.
    const host = hostOf(url);
    return isIP(host) ? this.#refusal(host) : null;
  }

  /** For a socket's `lookup` option: the addresses checked are then the very ones it connects to. */
  readonly lookup: LookupFunction = (hostname, options, callback) => {
    this.#allowedAddresses(hostname, options).then(
      (all) => (options.all ? callback(null, all) : callback(null, all[0].address, all[0].family)),
      (error: Error) => callback(error, []),
    );
  };

  /**
   * For a connection that a proxy makes, to any of the name's addresses: throws if one is refused. Behind a proxy
   * a name often cannot be looked up at all, and then has none.
   */
  async checkedAddresses(host: string): Promise<string[]> {
    const giveUp = setTimeout(LOOKUP_BEHIND_PROXY_MS, [], { ref: false });
    const found = isIP(host)
      ? [{ address: host }]
      : await Promise.race([this.#resolve(host, {}).catch(() => []), giveUp]);
    const addresses = found.map(({ address }) => address);
    const refusal = addresses.map(this.#refusal).find((one) => one !== null);
    if (refusal) throw new Error(refusal);
    return addresses;
  }

  async #allowedAddresses(
    hostname: string,
    options: LookupOptions,
  ): Promise<[LookupAddress, ...LookupAddress[]]> {
    const found = await this.#resolve(hostname, options);
    // A name on the local network often has a link-local address beside its usable one.
    const [first, ...others] = found.filter(({ address }) => this.#refusal(address) === null);
    if (first) return [first, ...others];
    throw new Error((found[0] && this.#refusal(found[0].address)) ?? "the name has no address");
  }
}

import { BlockList, isIPv6 } from "node:net";
import { AddressGuard } from "./address-guard.ts";

const LINK_LOCAL = new BlockList();
// An IPv4 rule also covers the IPv4-mapped form, ::ffff:a.b.c.d.
LINK_LOCAL.addSubnet("169.254.0.0", 16, "ipv4");
LINK_LOCAL.addSubnet("fe80::", 10, "ipv6");
// The IPv4-compatible and NAT64 forms, which a gateway turns into the IPv4 address.
LINK_LOCAL.addSubnet("::169.254.0.0", 112, "ipv6");
LINK_LOCAL.addSubnet("64:ff9b::169.254.0.0", 112, "ipv6");

/** Cloud hosts hand out their credentials on a link-local address, and an error would show the answer. */
export function linkLocalRefusal(address: string): string | null {
  const withoutZone = address.replace(/%.*/, "");
  if (!LINK_LOCAL.check(withoutZone, isIPv6(withoutZone) ? "ipv6" : "ipv4")) return null;
  return `${address} is a link-local address, which is refused unless the server runs with --allow-link-local`;
}

export function linkLocalGuard({ allowLinkLocal }: { allowLinkLocal: boolean }): AddressGuard {
  return new AddressGuard(allowLinkLocal ? () => null : linkLocalRefusal);
}

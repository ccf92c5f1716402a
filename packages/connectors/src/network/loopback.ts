import { BlockList, isIP } from "node:net";

const LOOPBACK = new BlockList();
LOOPBACK.addSubnet("127.0.0.0", 8, "ipv4");
LOOPBACK.addAddress("::1", "ipv6");
// A connection to the unspecified address reaches this host.
LOOPBACK.addAddress("0.0.0.0", "ipv4");
LOOPBACK.addAddress("::", "ipv6");

/** For an address, or a name that RFC 6761 reserves. */
export function isLoopback(host: string): boolean {
  const family = isIP(host);
  return family === 0
    ? /(^|\.)localhost\.?$/i.test(host)
    : LOOPBACK.check(host, family === 6 ? "ipv6" : "ipv4");
}

import { isIP } from "node:net";
import { ManualClock } from "@respool/testing/manual-clock";
import { expect, test } from "vitest";
import { createOutputs } from "../create-outputs.ts";
import { someSettings } from "../testing/samples.ts";
import { AddressGuard } from "./address-guard.ts";
import { linkLocalRefusal } from "./link-local.ts";

// Nothing in this file opens an output or a socket: a broken guard must not reach these addresses.

function validateUrl(host: string, allowLinkLocal: boolean): string | null {
  const outputs = createOutputs({ clock: new ManualClock(), allowLinkLocal });
  return outputs.validateUrl(someSettings({ url: `http://${host}/` }));
}

function lookUp(addresses: string[], all: boolean): Promise<unknown> {
  const guard = new AddressGuard(linkLocalRefusal, async () =>
    addresses.map((address) => ({ address, family: isIP(address) })),
  );
  return new Promise((resolve, reject) => {
    guard.lookup("billing.test", { all }, (error, found) => (error ? reject(error) : resolve(found)));
  });
}

test.each([
  "169.254.7.7",
  "169.254.7.7.:8080",
  "169.254.1799",
  "2851997447",
  "0xa9fe0707",
  "0251.0376.7.7",
  "169.254.7.%37",
  "１６９.２５４.７.７",
  "[fe80::7]",
  "[FEBF:0:0:0:0:0:0:7]",
  "[::ffff:169.254.7.7]",
  "[::ffff:a9fe:707]",
  "[::169.254.7.7]",
  "[64:ff9b::169.254.7.7]",
])("%s is refused unless allowed", (host) => {
  expect(validateUrl(host, false)).toContain("--allow-link-local");
  expect(validateUrl(host, true)).toBeNull();
});

test.each(["127.0.0.1", "169.253.255.255", "169.255.0.0", "[::1]", "[fec0::7]", "169.254.7.7.test"])(
  "%s meets no objection",
  (host) => expect(validateUrl(host, false)).toBeNull(),
);

test.each(["169.254.7.7", "fe80::7%eth0", "::ffff:169.254.7.7"])(
  "a name that resolves to %s is refused",
  (address) => expect(lookUp([address], true)).rejects.toThrow(`${address} is a link-local address`),
);

test("of a name's addresses, only those that are not link-local are offered", async () => {
  const addresses = ["fe80::7", "127.0.0.1", "169.254.7.7"];
  expect(await lookUp(addresses, true)).toEqual([{ address: "127.0.0.1", family: 4 }]);
  expect(await lookUp(addresses, false)).toBe("127.0.0.1");
});

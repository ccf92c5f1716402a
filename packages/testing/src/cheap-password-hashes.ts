import crypto from "node:crypto";
import { syncBuiltinESMExports } from "node:module";
import { vi } from "vitest";

/**
 * For `beforeAll`: the real scrypt at its least cost, as each hash would take a third of a second. The cost that was
 * asked for is recorded in the mock's calls. A hash that another process made does not match meanwhile.
 */
export function cheapPasswordHashes(): () => void {
  const real = crypto.scrypt;
  const spy = vi
    .spyOn(crypto, "scrypt")
    .mockImplementation((password, salt, bytes, _cost, done) => real(password, salt, bytes, { N: 2 }, done));
  syncBuiltinESMExports();
  return () => {
    spy.mockRestore();
    syncBuiltinESMExports();
  };
}

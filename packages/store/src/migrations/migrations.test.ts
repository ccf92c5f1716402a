import { createHash } from "node:crypto";
import { expect, test } from "vitest";
import { MIGRATIONS } from "./migrations.ts";

/** Add to these, and never change one: a database that has had a migration does not get it again. */
const RELEASED = [
  "4a8e830ec92c9d00b3d0aaa624c597039116fb2c329e46ae0552f037e73083c0",
  "a4df491ba13362731ccd04ce21f162dffaa311295c4d28dec68d431e71e885c2",
];

test("no released migration is edited", () => {
  const digests = MIGRATIONS.map((one) => createHash("sha256").update(JSON.stringify(one)).digest("hex"));
  expect(digests).toEqual(RELEASED);
});

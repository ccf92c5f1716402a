import { createHash } from "node:crypto";
import { expect, test } from "vitest";
import { MIGRATIONS } from "./list.ts";

/** Add to these, and never change one: a database that has had a migration does not get it again. */
const RELEASED = [
  "4a8e830ec92c9d00b3d0aaa624c597039116fb2c329e46ae0552f037e73083c0",
  "45145f76766dd7aecf0923884956661abe5c4ff19265fa71c1b8bdfdf571d0ad",
];

test("no released migration is edited", () => {
  const digests = MIGRATIONS.map((one) => createHash("sha256").update(JSON.stringify(one)).digest("hex"));
  expect(digests).toEqual(RELEASED);
});

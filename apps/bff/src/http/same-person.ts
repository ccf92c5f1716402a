import {
  personOf,
  Refusal,
  type Session,
  SIGNED_IN_AS_HEADER,
  SIGNED_IN_AS_PARAMETER,
} from "@respool/contracts";
import type { Request } from "express";
import { readQuery } from "./read-query.ts";

/** A tab that shows one person must neither read nor act as another, who has since signed in beside it. */
export function refuseOtherPerson(request: Request, caller: Session): void {
  const believed = request.get(SIGNED_IN_AS_HEADER) ?? readQuery(request)[SIGNED_IN_AS_PARAMETER];
  if (believed === undefined || believed === personOf(caller)) return;
  throw new Refusal("other-person", `Nothing was done, as this browser is now signed in as ${caller.name}.`);
}

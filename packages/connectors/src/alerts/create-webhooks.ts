import type { WebhookSender } from "@respool/runtime";
import type { Clock } from "@respool/runtime";
import { AddressGuard } from "../network/address-guard.ts";
import { linkLocalRefusal } from "../network/link-local.ts";
import { HttpWebhookSender } from "./webhook-sender.ts";

export function createWebhooks({
  clock,
  allowLinkLocal,
}: {
  clock: Clock;
  allowLinkLocal: boolean;
}): WebhookSender {
  return new HttpWebhookSender(clock, new AddressGuard(allowLinkLocal ? () => null : linkLocalRefusal));
}

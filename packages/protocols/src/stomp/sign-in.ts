import {
  type ClientProfileSettings,
  DEFAULT_WORKSPACE,
  grantsOn,
  name as nameSchema,
  priority,
  Refusal,
} from "@respool/contracts";
import { parseInput } from "@respool/core";
import type { ClientConnection, Link } from "@respool/runtime";
import { callerOf, type ProtocolOptions } from "../wire/protocol.ts";
import type { Wire } from "../wire/wire.ts";
import { type Frame, flag, quoted, VERSIONS, type Version, wholeNumber } from "./frame-parser.ts";

/** "Protocol Negotiation": the highest that both speak. A client that names none speaks 1.0. */
export function agreeOnVersion({ command, values }: Frame): Version {
  if (command !== "CONNECT" && command !== "STOMP")
    throw new Refusal("unauthenticated", `The first frame must be CONNECT, and is ${quoted(command)}.`);
  const offered = (values.get("accept-version") || "1.0").split(",").map((one) => one.trim());
  const version = VERSIONS.findLast((one) => offered.includes(one));
  if (!version) throw new Refusal("invalid", `accept-version must name one of ${VERSIONS.join(", ")}.`);
  return version;
}

function overridesOf(frame: Frame): Partial<ClientProfileSettings> {
  return {
    deliverToOne: flag(frame, "deliver-to-one"),
    deliverToOneOverride: flag(frame, "dto-override"),
    localPriority: parseInput(priority.optional(), wholeNumber(frame, "dto-priority"), "dto-priority"),
  };
}

export async function signIn(
  frame: Frame,
  { version, wire, link }: { version: Version; wire: Wire; link: Link },
  options: ProtocolOptions,
): Promise<ClientConnection> {
  const { clients } = options.broker;
  const { transport, address } = wire;
  const givenId = frame.values.get("client-id");
  const clientId = givenId ? parseInput(nameSchema, givenId, "client-id") : null;
  const request = {
    overrides: overridesOf(frame),
    caller: await callerOf(options, frame.values.get("passcode")),
    peer: { protocol: "stomp" as const, version, transport, address, clientId },
    link,
  };
  // "CONNECT or STOMP Frame": most clients put the server's name here, which must lead to the default.
  const host = frame.values.get("host");
  if (host && grantsOn(request.caller.grants, host).length > 0) {
    try {
      return await clients.connect({ ...request, workspace: host });
    } catch (error) {
      if (!(error instanceof Refusal && error.code === "not-found")) throw error;
    }
  }
  return clients.connect({ ...request, workspace: DEFAULT_WORKSPACE });
}

import { randomUUID } from "node:crypto";
import { Refusal, topic as topicSchema } from "@respool/contracts";
import type { Will } from "@respool/core";
import {
  accepted,
  hasExpired,
  type Publication,
  parseInput,
  storedId,
  topicOf,
  validatePublish,
} from "@respool/core";
import type { ClientConnection } from "../clients/connection.ts";
import type { Context } from "../context.ts";
import type { Workspace } from "../workspaces/workspace.ts";

export interface WillRequest {
  publication: Publication;
  delayMs: number;
}

/** Refuses now what would be refused later, when there is nobody to tell. */
export function checkedWill(context: Context, connection: ClientConnection, request: WillRequest): Will {
  connection.authorise("messages:publish");
  parseInput(topicSchema, topicOf(request.publication), "The will's topic");
  accepted(validatePublish([request.publication], context.maxBodyBytes));
  const { body, ...publication } = request.publication;
  return {
    // The key keeps a crash between publishing and forgetting it from publishing it twice.
    publication: { ...publication, idempotencyKey: `mqtt will ${randomUUID()}` },
    bodyBase64: body.toString("base64"),
    delayMs: request.delayMs,
    tokenId: connection.caller.tokenId ?? null,
  };
}

const SENDER = "an MQTT will";

export async function publishWill(
  { store, clock, logger }: Context,
  workspace: Workspace,
  will: Will,
): Promise<void> {
  if (will.tokenId !== null) {
    const token = await store.access.findToken({ id: storedId("token", will.tokenId) });
    if (!token || hasExpired(token, clock.now())) return;
  }
  const publication = { ...will.publication, body: Buffer.from(will.bodyBase64, "base64") };
  try {
    await workspace.publisher.publish([publication], SENDER).catch((error) => {
      if (!(error instanceof Refusal)) throw error;
      // Nobody can send it again. As a direct message it reaches whom it can, and a full queue's copy overflows.
      return workspace.publisher.publish([{ ...publication, direct: true }], SENDER);
    });
  } catch (error) {
    if (!(error instanceof Refusal) || error.code === "unavailable") throw error;
    logger.error({ err: error, topic: topicOf(publication) }, "A will could not be published");
  }
}

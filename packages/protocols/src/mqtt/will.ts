import { randomUUID } from "node:crypto";
import { Refusal, topic as topicSchema } from "@respool/contracts";
import type { Core, Will } from "@respool/core";
import { accepted, type Publication, parseInput, topicOf, validatePublish } from "@respool/core";
import type { ClientConnection, Clock, Logger, Publisher } from "@respool/runtime";

export interface WillRequest {
  publication: Publication;
  delayMs: number;
}

/** Refuses now what would be refused later, when there is nobody to tell. */
export function checkedWill(connection: ClientConnection, request: WillRequest, maxBodyBytes: number): Will {
  connection.authorise("messages:publish");
  parseInput(topicSchema, topicOf(request.publication), "The will's topic");
  accepted(validatePublish([request.publication], maxBodyBytes));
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
  { core, clock }: { core: Core; clock: Clock },
  logger: Logger,
  publisher: Publisher,
  will: Will,
): Promise<void> {
  if (will.tokenId !== null && !(await core.tokens.isValid(clock.now(), will.tokenId))) return;
  const publication = { ...will.publication, body: Buffer.from(will.bodyBase64, "base64") };
  try {
    await publisher.publish([publication], SENDER).catch((error) => {
      if (!(error instanceof Refusal)) throw error;
      // Nobody can send it again. As a direct message it reaches whom it can, and a full queue's copy overflows.
      return publisher.publish([{ ...publication, direct: true }], SENDER);
    });
  } catch (error) {
    if (!(error instanceof Refusal) || error.code === "unavailable") throw error;
    logger.error({ err: error, topic: topicOf(publication) }, "A will could not be published");
  }
}

import { z } from "zod";
import { count, id, name, readOnly, time } from "./fields.ts";
import { envelope } from "./message.ts";
import { subscription } from "./queue.ts";

export const priority = z.int().min(1).max(4);

export const clientProfileSettings = z.strictObject({
  deliverToOne: z.boolean().default(false).describe("Whether its direct messages are marked deliver-to-one."),
  deliverToOneOverride: z
    .boolean()
    .default(true)
    .describe("Whether it gets such messages whoever else does."),
  localPriority: priority.default(1).describe("1 is best."),
  networkPriority: priority
    .nullable()
    .default(null)
    .describe("For a message from another node. Null is the local one."),
});
export type ClientProfileSettings = z.infer<typeof clientProfileSettings>;

const members = z
  .array(name)
  .max(1_000)
  .describe(
    "Names of tokens and users, in any letter case. `a, b` is two, unless a token or user has that name. The profile `default` is for all others.",
  );

export const clientProfileInput = clientProfileSettings.extend({
  members: members.default([]),
  name: readOnly,
});
export type ClientProfileInput = z.infer<typeof clientProfileInput>;

export const clientProfile = z.object({ name: z.string(), ...clientProfileSettings.shape, members });
export type ClientProfile = z.infer<typeof clientProfile>;

export const client = z.object({
  id,
  protocol: z.enum(["mqtt", "stomp", "sse"]),
  version: z.string().nullable(),
  transport: z.enum(["tcp", "tls", "websocket", "http", "https"]),
  address: z.string().describe("With its port, unless a trusted proxy gave it."),
  clientId: z.string().nullable(),
  actor: z.string().describe("The name of its token or user."),
  connectedAt: time,
  node: z.string().describe("The name of the node that it is connected to."),
  profile: z.string().nullable(),
  settings: z
    .object(clientProfileSettings.shape)
    .describe("Its profile's, with what the connection overrode."),
  subscriptions: z.array(z.string()).describe("Its direct subscriptions."),
  queues: z.array(z.string()).describe("The queues that it consumes from."),
  counts: z.object({
    published: count,
    delivered: count,
    deliveredToOne: count.describe("Messages for which it was the one."),
    unsettled: count,
    waiting: count.describe("Direct messages in memory, because it reads slowly."),
    overflowed: count,
  }),
});
export type Client = z.infer<typeof client>;

export const subscribeQuery = z.strictObject({
  topic: subscription.refine((value) => !value.startsWith("!"), 'must not begin with "!"'),
  override: z.enum(["true", "false"]).optional().describe("`false` takes turns for deliver-to-one messages."),
  priority: z.coerce.number<number>().pipe(priority).optional(),
  clientId: name.optional().describe("Names it on the Clients screen."),
});

export const directMessage = envelope.extend({
  id,
  attempt: z.literal(1),
  replayed: z.literal(false),
  body: z.string().optional(),
  bodyBase64: z.string().optional(),
});
export type DirectMessage = z.infer<typeof directMessage>;

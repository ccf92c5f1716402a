import type { Published } from "@respool/contracts";
import { type ConsumeOptions, Consumer, type Handler } from "./consumer.ts";
import { HttpClient } from "./http-client.ts";
import { batchMessageOf, type Outgoing } from "./messages.ts";

/** A client of one workspace. It holds no connection, and so needs no closing. */
export class Respool extends HttpClient {
  /** Resolves once the message is on disk. */
  async publish(message: Outgoing): Promise<Published> {
    const [published] = await this.publishAll([message]);
    if (!published) throw new Error("The server confirmed no message.");
    return published;
  }

  /** Up to 1,000, all or none. */
  async publishAll(messages: readonly Outgoing[]): Promise<Published[]> {
    if (messages.length === 0) return [];
    const body = { messages: messages.map(batchMessageOf) };
    return (await this.call("POST /workspaces/{workspace}/messages", { body })).items;
  }

  /** A message is acknowledged when the handler returns, and fails with what it throws. */
  consume(queue: string, handler: Handler, options: ConsumeOptions = {}): Consumer {
    return new Consumer(this, queue, handler, options);
  }
}

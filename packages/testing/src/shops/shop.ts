import type { Api, RouteBody } from "@respool/contracts";

/** How the consumer turns an order down: by the protocol's own means, or with an error of its own. */
export type Verdict = "accept" | "reject" | { error: string };

/** An application on another broker: orders go to its consumer's queue, and to a second queue beside it. */
export interface Shop {
  /** Attaches its dead-letter queue. */
  source: RouteBody<Api["putSource"]>;
  origin: string;
  judge: (order: number) => Verdict;
  readonly accepted: number[];
  turnedDown: number;
  order(numbers: readonly number[]): Promise<void>;
  /** How many messages the second queue has had. */
  seenBeside: number;
  close(): Promise<void>;
}

export function forThreeReasons(order: number): Verdict {
  if (order % 10 === 0) return "reject";
  return { error: order % 10 < 4 ? `No stock for SKU ${order}` : `Column "lot_${order}" does not exist` };
}

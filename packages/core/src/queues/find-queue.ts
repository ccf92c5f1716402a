import { Refusal } from "@respool/contracts";
import { notFound } from "../refusal.ts";

export function noSuchQueue(name: string): Refusal {
  return notFound("queue", name, "Check the name, or create the queue first.");
}

export function hasOutput(name: string): Refusal {
  return new Refusal(
    "has-output",
    `The queue ${JSON.stringify(name)} pushes its messages to an output. Remove that to receive from it.`,
  );
}

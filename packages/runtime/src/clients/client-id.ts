import { publicId, storedId } from "@respool/core";

export function clientId(number: number, nodeId: string): string {
  return `${publicId("client", number)}_${nodeId}`;
}

export function readClientId(id: string): { number: number; nodeId: string } {
  const [own = "", nodeId = ""] = id.split("_");
  return { number: storedId("client", own), nodeId };
}

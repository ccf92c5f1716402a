import type { AlertKind, Webhook } from "@respool/contracts";

export const FORMATS: Record<Webhook["format"], string> = { slack: "Slack", json: "Plain JSON" };

export const KINDS: readonly { kind: AlertKind; label: string; description: string }[] = [
  { kind: "new-cause", label: "New causes", description: "Also one that was cleared and has come back." },
  { kind: "growing-cause", label: "Growing causes", description: "Each time one has grown tenfold." },
  {
    kind: "output-down",
    label: "Outputs that are down",
    description: "After 30 seconds, and when they are back. Also stuck or failing consumers.",
  },
  {
    kind: "filling",
    label: "Space that is filling",
    description: "The spool, a queue or Overflow, at 80% and 95%. Also dropped messages.",
  },
];

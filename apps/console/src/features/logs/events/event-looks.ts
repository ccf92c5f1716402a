import type { LogEvent } from "@respool/contracts";
import {
  ArrowRight,
  Check,
  Copy,
  Flag,
  Inbox,
  Pencil,
  Plug,
  RotateCcw,
  Scissors,
  Trash2,
  TriangleAlert,
  Undo2,
  Unplug,
  UserRound,
} from "lucide-react";
import type { Look } from "../mark.tsx";

const LOOKS: Record<LogEvent["event"], Look> = {
  published: ["Published", Inbox, "neutral"],
  repeated: ["Published again", Copy, "neutral"],
  refused: ["Refused", TriangleAlert, "warning"],
  "no-subscriber": ["No subscriber", TriangleAlert, "warning"],
  sent: ["Sent", ArrowRight, "neutral"],
  delivered: ["Delivered", Check, "good"],
  "put-back": ["Put back", Undo2, "neutral"],
  "attempt-failed": ["Attempt failed", TriangleAlert, "warning"],
  failed: ["Failed", TriangleAlert, "danger"],
  replayed: ["Replayed", RotateCcw, "waiting"],
  edited: ["Edited", Pencil, "waiting"],
  "brought-back": ["Brought back", RotateCcw, "waiting"],
  "taken-back": ["Taken back", RotateCcw, "neutral"],
  overflowed: ["Overflowed", TriangleAlert, "warning"],
  removed: ["Removed", Trash2, "neutral"],
  trimmed: ["Trimmed", Scissors, "neutral"],
  "output-down": ["Output down", TriangleAlert, "danger"],
  "output-up": ["Output up", Check, "good"],
  connected: ["Connected", Plug, "neutral"],
  disconnected: ["Disconnected", Unplug, "neutral"],
  action: ["Action", UserRound, "neutral"],
  "job-ended": ["Job ended", Flag, "neutral"],
};

export function lookOf({ event, level }: LogEvent): Look {
  const [words, , tone] = LOOKS[event];
  return level === "warn" && tone === "neutral" ? [words, TriangleAlert, "warning"] : LOOKS[event];
}

import type { LinkOptions } from "@tanstack/react-router";
import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";

/** Something that needs attention. */
export interface Concern {
  key: string;
  icon: LucideIcon;
  tone: "danger" | "warning" | "neutral";
  title: string;
  detail?: ReactNode;
  /** An error, in its own words. */
  quote?: ReactNode;
  /** A remedy that needs no other screen. */
  action?: ReactNode;
  link: LinkOptions;
  /** How many things the row stands for, if not one. */
  count?: number;
}

export function fullness(subject: string, share: number): Pick<Concern, "title" | "tone"> {
  if (share >= 1) return { title: `${subject} is full`, tone: "danger" };
  return { title: `${subject} is ${Math.floor(share * 100)}% full`, tone: "warning" };
}

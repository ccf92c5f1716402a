import type { HttpSettings, Output } from "@respool/core";
import { ManualClock } from "@respool/testing/manual-clock";
import { onTestFinished } from "vitest";
import { createOutputs } from "../create-outputs.ts";
import { someSettings } from "./samples.ts";

export function openOutput(
  settings: Partial<HttpSettings> & { url: string },
  { clock = new ManualClock(), inOrder = false } = {},
): Output {
  const output = createOutputs({ clock, allowLinkLocal: false }).open(someSettings(settings), { inOrder });
  onTestFinished(() => output.close());
  return output;
}

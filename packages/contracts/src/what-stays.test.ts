import { expect, test } from "vitest";
import { type LogSettings, logSettings } from "./logs.ts";
import { whatStays } from "./what-stays.ts";

const told = (logs: Partial<LogSettings>, hasReplayLog = false): string =>
  whatStays({ logs: logSettings.parse(logs), hasReplayLog }).join(" ");

test("a place is named only if the settings put something there", () => {
  expect(told({})).toMatch(/size and digest.*error, in the general log/);
  expect(told({})).not.toMatch(/replay log|body/);
  expect(told({ messageAuditBodies: true }, true)).toMatch(/replay log.*body and headers/);
  expect(told({ messageAudit: "off", messageAuditBodies: true, level: "error" })).not.toMatch(
    /message audit|general log/,
  );
});

import { type Cause, type CauseTest, causeSize, mayNeedNewKeys } from "@respool/contracts";
import { type Command, Option } from "commander";
import { CommandError, EXIT } from "../../terminal/exit-codes.ts";
import { counted, figure } from "../../terminal/figures.ts";
import { note, print } from "../../terminal/output.ts";
import { outcomeOf } from "../cause-words.ts";
import {
  deliverStaleOption,
  durationMs,
  newKeysOption,
  type TargetFlags,
  toQueueOption,
} from "../flag-values.ts";
import { interruption, pollDelay } from "../interruption.ts";
import { clientFor, hint, type RemoteFlags, workspaceCommand } from "../remote-command.ts";

const EXIT_CODES: Record<CauseTest["state"], number> = {
  delivered: 0,
  "failed-again": EXIT.failed,
  waiting: EXIT.notYet,
};

/** A cause keeps only its latest test, whose outcome may not be this one's. */
function ownTest({ test }: Cause, started: CauseTest | null): CauseTest {
  if (test && test.startedAt === started?.startedAt && test.messageId === started.messageId) return test;
  throw new CommandError(
    "The outcome is not known: the test was replaced by another, or its message removed.",
    EXIT.failed,
  );
}

async function testCause(id: string, flags: RemoteFlags & TargetFlags & { wait: number }): Promise<void> {
  const client = clientFor(flags);
  const { deliverStale, toQueue, newKeys } = flags;
  const params = { id };
  let cause = await client.call("POST /workspaces/{workspace}/causes/{id}/test", {
    params,
    body: { includeOverflow: true, deliverStale, toQueue, newKeys },
  });
  const later = `See its outcome later: ${hint(flags, "causes show", id)}`;
  const signal = interruption(`The test goes on in the server.\n${later}`);
  const endsAt = performance.now() + flags.wait;
  let test = ownTest(cause, cause.test);
  let said = "";
  for (; test.state === "waiting" && performance.now() < endsAt; test = ownTest(cause, test)) {
    if (outcomeOf(test) !== said) note(flags, outcomeOf(test));
    said = outcomeOf(test);
    await pollDelay(signal);
    cause = await client.call("GET /workspaces/{workspace}/causes/{id}", { params, signal });
  }
  process.exitCode = EXIT_CODES[test.state];
  await print(flags, cause, [outcomeOf(test) === said ? "The test message still waits." : outcomeOf(test)]);
  const same = [
    ...(toQueue === undefined ? [] : ["--to-queue", toQueue]),
    ...(deliverStale ? ["--deliver-stale"] : []),
    ...(newKeys ? ["--new-keys"] : []),
  ];
  note(
    flags,
    test.grewBy > 0 && `${counted(test.grewBy, "new failure")} joined the cause meanwhile.`,
    test.state === "waiting" && later,
    mayNeedNewKeys(cause) &&
      `If the destination is fixed, it may be repeating its stored answer: ${hint(flags, "test", id, ...same, "--new-keys")}`,
    test.state === "delivered" &&
      causeSize(cause) > 0 &&
      `Replay the other ${figure(causeSize(cause))}: ${hint(flags, "replay", id, ...same)}`,
  );
}

export function addTest(program: Command): void {
  workspaceCommand(program, "test <cause>", {
    description: "replay a cause's oldest failure, and report the outcome",
    notes: "The exit code is 0 if it was delivered, 1 if it failed again, and 6 if it still waits.",
    examples: ["respool test c12", "respool test c12 --wait 5m && respool replay c12"],
  })
    .addOption(
      new Option("--wait <duration>", "how long to wait for the outcome")
        .argParser(durationMs)
        .default(120_000, "2m"),
    )
    .addOption(deliverStaleOption())
    .addOption(newKeysOption())
    .addOption(toQueueOption())
    .action(testCause);
}

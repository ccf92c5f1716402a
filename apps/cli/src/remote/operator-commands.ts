import type { Command } from "commander";
import { addCauses } from "./commands/causes.ts";
import { addConsume } from "./commands/consume.ts";
import { addDiscard } from "./commands/discard.ts";
import { addExport } from "./commands/export.ts";
import { addImport } from "./commands/import.ts";
import { addJobs } from "./commands/jobs.ts";
import { addPauseAndResume } from "./commands/pause.ts";
import { addPublish } from "./commands/publish.ts";
import { addQueues } from "./commands/queues.ts";
import { addReplay } from "./commands/replay.ts";
import { addSent } from "./commands/sent.ts";
import { addTest } from "./commands/test-cause.ts";
import { addTrim } from "./commands/trim.ts";

const GROUPS = {
  "Queues and messages:": [addQueues, addPublish, addConsume, addPauseAndResume],
  "Triage and replay:": [
    addCauses,
    addTest,
    addReplay,
    addDiscard,
    addSent,
    addExport,
    addImport,
    addTrim,
    addJobs,
  ],
};

const FOOT = `
Commands find the server by RESPOOL_URL and RESPOOL_TOKEN. Each has --help,
and its flags follow its name.

Examples:
  respool demo
  respool causes
  respool test c12 && respool replay c12

Exit codes of the commands that call a server:
  0 done    1 refused, or ended badly    2 bad usage    3 no answer
  4 denied  5 not found                  6 not yet      130 interrupted`;

export function addOperatorCommands(program: Command): void {
  for (const [heading, adders] of Object.entries(GROUPS)) {
    program.commandsGroup(heading);
    for (const add of adders) add(program);
  }
  program.addHelpText("after", FOOT);
}

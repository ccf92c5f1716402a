import type { Job } from "@respool/contracts";
import { jobSummary, shortJobTally } from "@respool/contracts";
import type { Command } from "commander";
import { shortTime } from "../../terminal/figures.ts";
import { print, printList } from "../../terminal/output.ts";
import { type Column, table } from "../../terminal/table.ts";
import { EXIT_NOTE, followJob } from "../follow-job.ts";
import { itemsOf } from "../pages.ts";
import { clientFor, commandGroup, type RemoteFlags, workspaceCommand } from "../remote-command.ts";

const COLUMNS: Column<Job>[] = [
  { title: "Job", cell: ({ id }) => id },
  { title: "Type", cell: ({ type }) => type },
  { title: "State", cell: ({ state }) => state },
  { title: "Started", isSpare: true, cell: ({ startedAt }) => shortTime(startedAt) },
  { title: "Queue", is: "text", isSpare: true, cell: ({ queue }) => queue ?? "-" },
  { title: "Progress", is: "text", cell: shortJobTally },
];

async function list(flags: RemoteFlags): Promise<void> {
  const client = clientFor(flags);
  const jobs = itemsOf((query) => client.call("GET /workspaces/{workspace}/jobs", { query }));
  await printList(flags, jobs, { empty: "No jobs.", layOut: (all) => table(COLUMNS, all) });
}

async function follow(id: string, flags: RemoteFlags): Promise<void> {
  const client = clientFor(flags);
  await followJob(
    client,
    await client.call("GET /workspaces/{workspace}/jobs/{id}", { params: { id } }),
    flags,
  );
}

async function cancel(id: string, flags: RemoteFlags): Promise<void> {
  const job = await clientFor(flags).call("POST /workspaces/{workspace}/jobs/{id}/cancel", {
    params: { id },
  });
  await print(flags, job, [jobSummary(job)]);
}

export function addJobs(program: Command): void {
  const jobs = commandGroup(program, "jobs", {
    description: "list, follow and cancel replays and other jobs",
    examples: ["respool jobs", "respool jobs follow j34", "respool jobs cancel j34"],
  });
  workspaceCommand(jobs, "list", {
    description: "list the jobs, newest first (the default)",
    examples: ["respool jobs | head"],
    isDefault: true,
  }).action(list);
  workspaceCommand(jobs, "follow <job>", {
    description: "show a job's progress until it ends",
    notes: EXIT_NOTE,
    examples: ["respool jobs follow j34"],
  }).action(follow);
  workspaceCommand(jobs, "cancel <job>", {
    description: "end a job at once",
    examples: ["respool jobs cancel j34"],
  }).action(cancel);
}

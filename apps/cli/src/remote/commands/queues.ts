import { messagesIn } from "@respool/contracts";
import type { Command } from "commander";
import { type ConfirmFlags, confirm, withConfirmation } from "../../terminal/confirm.ts";
import { counted } from "../../terminal/figures.ts";
import { note, print, printList } from "../../terminal/output.ts";
import { table } from "../../terminal/table.ts";
import { itemsOf } from "../pages.ts";
import { detailOf, QUEUE_COLUMNS } from "../queue-words.ts";
import { clientFor, commandGroup, hint, type RemoteFlags, workspaceCommand } from "../remote-command.ts";
import { addSetQueue } from "./set-queue.ts";

async function list(flags: RemoteFlags & { search?: string }): Promise<void> {
  const client = clientFor(flags);
  const queues = itemsOf((page) =>
    client.call("GET /workspaces/{workspace}/queues", { query: { ...page, q: flags.search } }),
  );
  const empty = flags.search
    ? "No queue's name has that text."
    : `No queues. Create one: ${hint(flags, "queues set", "NAME")}`;
  await printList(flags, queues, { empty, layOut: (all) => table(QUEUE_COLUMNS, all) });
  if (!flags.json && (await client.call("GET /workspaces/{workspace}")).paused)
    note(flags, "The emergency pause is on: nothing is delivered.");
}

async function show(name: string, flags: RemoteFlags): Promise<void> {
  const queue = await clientFor(flags).call("GET /workspaces/{workspace}/queues/{name}", {
    params: { name },
  });
  await print(flags, queue, detailOf(queue));
}

async function remove(name: string, flags: RemoteFlags & ConfirmFlags): Promise<void> {
  const client = clientFor(flags);
  const queue = await client.call("GET /workspaces/{workspace}/queues/{name}", { params: { name } });
  const goes = `The queue ${name} goes for good, with ${counted(messagesIn(queue), "message")}. Its failures stay.`;
  if (!(await confirm(flags, queue, [goes], "Delete it?"))) return;
  await client.call("DELETE /workspaces/{workspace}/queues/{name}", { params: { name } });
  await print(flags, queue, [`Deleted the queue ${name}.`]);
}

export function addQueues(program: Command): void {
  const queues = commandGroup(program, "queues", {
    description: "list, show, create, change and delete queues",
    examples: [
      "respool queues",
      "respool queues show orders",
      "respool queues set orders --subscribe 'shop/orders/>'",
    ],
  });
  workspaceCommand(queues, "list", {
    description: "list the queues, with their counts (the default)",
    examples: ["respool queues --search order", "respool queues --json | jq -r .name"],
    isDefault: true,
  })
    .option("--search <text>", "only names that contain this")
    .action(list);
  workspaceCommand(queues, "show <queue>", {
    description: "show a queue's counts and settings",
    examples: ["respool queues show orders"],
  }).action(show);
  addSetQueue(queues);
  withConfirmation(
    workspaceCommand(queues, "delete <queue>", {
      description: "delete a queue and the messages that wait in it",
      examples: ["respool queues delete orders"],
    }),
  ).action(remove);
}

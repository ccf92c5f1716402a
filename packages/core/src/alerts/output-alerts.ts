import { errorTemplate } from "@respool/grouping";
import { outputName } from "../delivery/output.ts";
import type { QueueRecord } from "../queues/queue-record.ts";
import { isoTime } from "../time.ts";
import { type Finding, figure } from "./alert.ts";
import { errorCode } from "./error-code.ts";

/** A destination that restarts is back sooner, and should wake nobody. */
const DOWN_FOR_MS = 30_000;

const screenOf = ({ name }: QueueRecord): string => `queues/${encodeURIComponent(name)}?tab=output`;

/** Queues whose outputs have one name share an alert. `reported` holds the names that were said to be down. */
export function outputAlerts(
  reported: readonly string[],
  queues: readonly QueueRecord[],
  now: number,
): [string[], Finding[]] {
  const byOutput = new Map<string, QueueRecord[]>();
  for (const queue of queues) {
    if (!queue.config.output) continue;
    const name = outputName(queue.config.output);
    const sharing = byOutput.get(name) ?? [];
    sharing.push(queue);
    byOutput.set(name, sharing);
  }
  const stillDown: string[] = [];
  const findings: Finding[] = [];
  for (const [output, sharing] of byOutput) {
    const down = sharing.filter(({ health }) => health.down);
    const first = down.find(({ health }) => health.down && now - health.down.since >= DOWN_FOR_MS);
    if (reported.includes(output)) {
      if (down.length > 0) stillDown.push(output);
      else if (sharing[0])
        findings.push({
          type: "output.up",
          title: `The output ${output} is no longer down`,
          text: "What waited for it is being delivered.",
          screen: screenOf(sharing[0]),
          data: { output },
        });
    } else if (first?.health.down) {
      const error = errorTemplate(first.health.down.error);
      const code = errorCode(error);
      const waiting = down.reduce((sum, { counts }) => sum + counts.waiting + counts.inFlight, 0);
      const where = down.length === 1 ? first.name : `${down.length} queues`;
      stillDown.push(output);
      findings.push({
        type: "output.down",
        title: `The output ${output} is down: ${figure(waiting)} waiting in ${where}`,
        text: code ?? "Its error is in the console.",
        screen: screenOf(first),
        data: {
          output,
          queues: down.map(({ name }) => name),
          waiting,
          code,
          error: null,
          since: isoTime(first.health.down.since),
        },
        worded: { text: error, data: { error } },
      });
    }
  }
  return [stillDown, findings];
}

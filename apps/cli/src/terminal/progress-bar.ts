import { widthOf } from "./output.ts";
import { safeLine } from "./safe-text.ts";
import { cut } from "./table.ts";

const BAR_CELLS = 20;
const PERCENT_PER_LINE = 10;
const CLEAR_LINE = "\r\x1b[K";

export interface ProgressOutput {
  isTTY?: boolean;
  columns?: number;
  write(text: string): unknown;
}

interface ProgressBar {
  /** A new `phase` gets a line of its own outside a terminal. */
  update(phase: string, done: number, total: number, words: string): void;
  end(): void;
}

/** One bar that is redrawn on a terminal, and elsewhere a line for each tenth. */
export function progressBar(output: ProgressOutput): ProgressBar {
  const isDrawn = output.isTTY && process.env.TERM !== "dumb";
  let lastStep = "";
  return {
    update(phase, done, total, words) {
      const percent = total === 0 ? 0 : Math.floor((100 * Math.min(done, total)) / total);
      if (isDrawn) {
        const cells = Math.min(BAR_CELLS, Math.floor(widthOf(output) / 4));
        const bar = "█".repeat((cells * percent) / 100).padEnd(cells, "░");
        // A line that wraps could not be drawn over.
        output.write(
          CLEAR_LINE + cut(`${phase} ${bar} ${String(percent).padStart(3)}%  ${words}`, widthOf(output) - 1),
        );
        return;
      }
      const step = `${phase} ${Math.floor(percent / PERCENT_PER_LINE)}`;
      if (step !== lastStep) output.write(`${safeLine(`${phase}: ${percent}%, ${words}`)}\n`);
      lastStep = step;
    },
    end() {
      if (isDrawn) output.write(CLEAR_LINE);
    },
  };
}

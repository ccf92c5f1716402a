import { deserialize, serialize } from "node:v8";
import type { Core } from "@respool/core";

type Noun = Record<string, (...args: unknown[]) => Promise<unknown>>;

/** As it would arrive on another thread. A function throws, and an instance loses its class. */
function copy<Value>(value: Value): Value {
  return deserialize(serialize(value));
}

function copyingNoun(noun: Noun): Noun {
  return Object.fromEntries(
    Object.entries(noun).map(([name, run]) => [name, async (...args) => copy(await run(...copy(args)))]),
  );
}

/** The core with every argument and result copied, so that each test also shows its face to be plain data. */
export function copyingCore(core: Core): Core {
  const nouns = Object.entries(core).filter(([, part]) => typeof part === "object");
  return { ...core, ...Object.fromEntries(nouns.map(([name, noun]) => [name, copyingNoun(noun)])) };
}

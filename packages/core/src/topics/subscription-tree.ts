import type { SubscriptionSyntax, TopicMatch } from "@respool/contracts";

/** Matches a level that is `text`, or with `isPrefix` one that begins with it. */
interface Level {
  text: string;
  isPrefix: boolean;
}

export interface Pattern {
  levels: Level[];
  /** Whether it matches a topic of just those levels, and one that has more. */
  takesItself: boolean;
  takesBelow: boolean;
  excludes: boolean;
}

function parsePattern(pattern: string, syntax: SubscriptionSyntax): Pattern {
  const isMqtt = syntax === "mqtt";
  const excludes = !isMqtt && pattern.startsWith("!");
  const texts = pattern.slice(excludes ? 1 : 0).split("/");
  const takesBelow = texts.at(-1) === (isMqtt ? "#" : ">");
  const levels = (takesBelow ? texts.slice(0, -1) : texts).map((text) => {
    const isPrefix = isMqtt ? text === "+" : text.endsWith("*");
    return { text: isPrefix ? text.slice(0, -1) : text, isPrefix };
  });
  // MQTT 5, 4.7.1.2: "sport/#" also matches "sport".
  return { levels, takesItself: isMqtt || !takesBelow, takesBelow, excludes };
}

interface Subscription<Target> {
  target: Target;
  pattern: string;
  excludes: boolean;
}

class Node<Target> {
  // Most nodes need only one of these, and there may be a hundred thousand nodes.
  byLevel?: Map<string, Node<Target>>;
  /** For `line*`, under "line"; for `*`, under "". */
  byPrefix?: Map<string, Node<Target>>;
  /** Looking a level up once for each length keeps the cost free of the number of prefixes. */
  prefixLengths?: Set<number>;
  endingHere?: Set<Subscription<Target>>;
  anythingBelow?: Set<Subscription<Target>>;

  get isEmpty(): boolean {
    return !(this.byLevel?.size || this.byPrefix?.size || this.endingHere?.size || this.anythingBelow?.size);
  }

  children({ isPrefix }: Level): Map<string, Node<Target>> {
    if (isPrefix) this.byPrefix ??= new Map();
    else this.byLevel ??= new Map();
    return (isPrefix ? this.byPrefix : this.byLevel) ?? new Map();
  }

  child(level: Level): Node<Target> {
    if (level.isPrefix) this.prefixLengths = (this.prefixLengths ?? new Set()).add(level.text.length);
    const child = this.children(level).get(level.text) ?? new Node<Target>();
    this.children(level).set(level.text, child);
    return child;
  }

  remove(levels: readonly Level[], subscription: Subscription<Target>): void {
    const [level, ...below] = levels;
    if (!level) {
      this.endingHere?.delete(subscription);
      this.anythingBelow?.delete(subscription);
      return;
    }
    const child = this.children(level).get(level.text);
    child?.remove(below, subscription);
    if (child?.isEmpty) this.children(level).delete(level.text);
  }

  collect(levels: readonly string[], depth: number, found: Set<Subscription<Target>>[]): void {
    const level = levels[depth];
    if (level === undefined) {
      if (this.endingHere) found.push(this.endingHere);
      return;
    }
    const hidden = depth === 0 && level.startsWith("$");
    if (!hidden && this.anythingBelow) found.push(this.anythingBelow);
    this.byLevel?.get(level)?.collect(levels, depth + 1, found);
    for (const length of this.prefixLengths ?? []) {
      if (length > level.length || (hidden && length === 0)) continue;
      this.byPrefix?.get(level.slice(0, length))?.collect(levels, depth + 1, found);
    }
  }
}

/** Finds whose subscriptions match a topic, at a cost that follows the topic's depth. */
export class SubscriptionTree<Target> {
  readonly #root = new Node<Target>();

  get isEmpty(): boolean {
    return this.#root.isEmpty;
  }

  add(target: Target, patterns: readonly string[], syntax: SubscriptionSyntax = "respool"): this {
    for (const pattern of patterns) this.insert(target, pattern, syntax);
    return this;
  }

  /** The function returned takes it out again. */
  insert(target: Target, pattern: string, syntax: SubscriptionSyntax): () => void {
    const { levels, excludes, takesItself, takesBelow } = parsePattern(pattern, syntax);
    const subscription = { target, pattern, excludes };
    const node = levels.reduce((at, level) => at.child(level), this.#root);
    if (takesItself) node.endingHere = (node.endingHere ?? new Set()).add(subscription);
    if (takesBelow) node.anythingBelow = (node.anythingBelow ?? new Set()).add(subscription);
    return () => this.#root.remove(levels, subscription);
  }

  /** Each target once, with one of its subscriptions that matched. */
  match(topic: string): Map<Target, string> {
    const found: Set<Subscription<Target>>[] = [];
    this.#root.collect(topic.split("/"), 0, found);
    const matches = new Map<Target, string>();
    for (const group of found) {
      for (const { target, pattern, excludes } of group) if (!excludes) matches.set(target, pattern);
    }
    for (const group of found) {
      for (const { target, excludes } of group) if (excludes) matches.delete(target);
    }
    return matches;
  }
}

export function explainMatch(
  patterns: readonly string[],
  topic: string,
  syntax: SubscriptionSyntax = "respool",
): TopicMatch {
  const first = (some: readonly string[]): string | null =>
    new SubscriptionTree<true>().add(true, some, syntax).match(topic).get(true) ?? null;
  const taking = first(patterns);
  if (taking !== null) return { matches: true, subscription: taking };
  const wanted = first(patterns.filter((pattern) => !pattern.startsWith("!")));
  const removing =
    wanted && patterns.find((pattern) => pattern.startsWith("!") && first([wanted, pattern]) === null);
  return { matches: false, subscription: removing ?? null };
}

import {
  isAlias,
  isMap,
  isSeq,
  LineCounter,
  type ParsedNode,
  parseDocument,
  type Scalar,
  type YAMLMap,
} from "yaml";
import type { Mistake, Place } from "./mistakes.ts";
import { specialStart, syntaxMessage, unquotedFault } from "./syntax-errors.ts";

export type Entries = Map<string, { at: Place; value: Tree }>;

/** Every scalar is text until a schema says what is wanted there, so `no` and `007` stay as they were typed. */
export type Tree = { at: Place } & (
  | { kind: "map"; entries: Entries }
  | { kind: "list"; items: Tree[] }
  | { kind: "text"; text: string }
  | { kind: "null" | "empty" }
  /** Its mistake is noted already. */
  | { kind: "faulty" }
);

/** Aliases of aliases multiply. */
const MOST_VALUES = 2_000_000;

/** The indentation, dashes and key at the start of a line. Pasted from a web page, they hold no-break spaces. */
const LINE_START = /^[- \u00a0]*(?:(?:"[^"\n]*"|[^\s"'#:]+):[ \u00a0]+)?/gm;

class TreeBuilder {
  readonly mistakes: Mistake[] = [];
  readonly lines = new LineCounter();
  readonly #source: string;
  readonly #anchors = new Map<string, { tree: Tree; values: number }>();
  values = 0;
  /** The first line after which the shape is only the parser's guess. */
  brokenLine = Number.POSITIVE_INFINITY;

  constructor(source: string) {
    this.#source = source;
  }

  placeOf(offset: number): Place {
    const { line, col } = this.lines.linePos(offset);
    return { line, column: col };
  }

  build(node: ParsedNode | null, near: Place): Tree {
    if (!node) return { kind: "empty", at: near };
    const before = this.values++;
    const tree = this.#treeOf(node, this.placeOf(node.range[0]));
    if (node.anchor) this.#anchors.set(node.anchor, { tree, values: this.values - before });
    return tree;
  }

  #fault(at: Place, message: string): Tree {
    this.mistakes.push({ ...at, message });
    return { kind: "faulty", at };
  }

  breakAt(at: Place, message: string): Tree {
    this.brokenLine = Math.min(this.brokenLine, at.line);
    return this.#fault(at, message);
  }

  #treeOf(node: ParsedNode, at: Place): Tree {
    if (isAlias(node)) {
      const anchor = this.#anchors.get(node.source);
      this.values += anchor?.values ?? 0;
      return anchor?.tree ?? this.#fault(at, specialStart("*", ", and no anchor above has this name"));
    }
    if (node.tag)
      return this.#fault(this.placeOf(this.#source.lastIndexOf("!", node.range[0])), specialStart("!"));
    if (isMap(node)) return { kind: "map", at, entries: this.#entriesOf(node, at) };
    if (isSeq(node)) return { kind: "list", at, items: node.items.map((item) => this.build(item, at)) };
    return this.#scalar(node, at);
  }

  #scalar({ type, source, range }: Scalar.Parsed, at: Place): Tree {
    if (type === "BLOCK_FOLDED" || type === "BLOCK_LITERAL") {
      const isOneLine = /^.+$/.test(source) && /^[>|]-\s/.test(this.#source.slice(range[0], range[1]));
      if (!isOneLine) return this.#fault(at, specialStart(type === "BLOCK_FOLDED" ? ">" : "|"));
    }
    if (type?.startsWith("QUOTE") && !/^(["']).*\1$/.test(this.#source.slice(range[0], range[1])))
      return this.breakAt(at, "The quote that opens here is not closed in this line.");
    if (type !== "PLAIN") return { kind: "text", at, text: source };
    const text = source.trim();
    if (text === "") return { kind: "empty", at };
    if (/^(~|null|Null|NULL)$/.test(text)) return { kind: "null", at };
    const fault = unquotedFault(text);
    if (fault) return this.#fault(at, fault);
    if (this.placeOf(range[1]).line === at.line) return { kind: "text", at, text };
    return this.breakAt(
      at,
      "This runs on into the next line. Check the indentation, colons and commas of both.",
    );
  }

  #entriesOf({ items }: YAMLMap.Parsed, near: Place): Entries {
    const entries: Entries = new Map();
    const merged: Tree[] = [];
    for (const item of items) {
      const key = this.build(item.key, near);
      const value = this.build(item.value, key.at);
      const earlier = key.kind === "text" && entries.get(key.text);
      if (key.kind === "faulty") continue;
      if (key.kind !== "text") this.breakAt(key.at, "A key is missing here, or is one that needs quotes.");
      else if (key.text === "<<" && (item.key as Scalar).type === "PLAIN")
        merged.push(...(value.kind === "list" ? value.items : [value]));
      else if (earlier)
        this.#fault(key.at, `${JSON.stringify(key.text)} is given twice: also in line ${earlier.at.line}.`);
      else entries.set(key.text, { at: key.at, value });
    }
    for (const tree of merged) {
      if (tree.kind === "map")
        for (const [key, entry] of tree.entries) entries.set(key, entries.get(key) ?? entry);
      else if (tree.kind !== "faulty")
        this.#fault(tree.at, "<< takes the alias of a map, as in <<: *shared.");
    }
    return entries;
  }
}

/** Mistakes that would derail the parser, and come out as many others. */
function lineMistakes(lines: string[]): Mistake[] {
  const isJson = /^\s*\{/.test(lines.find((line) => !/^\s*(\/\/|\/\*|#|$)/.test(line)) ?? "");
  const [pattern, message] = isJson
    ? [
        /^(?:[^"#]|"(?:[^"\\]|\\.)*")*?(?<![\w:/])(?=\/[/*])/,
        "JSON has no // or /* comments. Remove it, or use #.",
      ]
    : [/^ *(?=\t\s*[^\s#])/, "YAML takes no tab here. Indent with spaces."];
  return lines.flatMap((line, index) => {
    const before = pattern.exec(line)?.[0];
    return before === undefined ? [] : [{ line: index + 1, column: before.length + 1, message }];
  });
}

/** Reads YAML, of which JSON is a part. The tree is faulty if its shape cannot be trusted. */
export function parseTree(text: string): { tree: Tree; mistakes: Mistake[] } {
  const source = text.replace(LINE_START, (start) =>
    start.replace(/(".*")|\u00a0/g, (_, quoted = " ") => quoted),
  );
  const lines = source.split("\n");
  const faulty: Tree = { kind: "faulty", at: { line: 1, column: 1 } };
  const early = lineMistakes(lines);
  if (early.length > 0) return { tree: faulty, mistakes: early };

  const builder = new TreeBuilder(source);
  const options = { schema: "failsafe", uniqueKeys: false, prettyErrors: false, lineCounter: builder.lines };
  const { contents, errors } = parseDocument(source, options);
  const tree = builder.build(contents, faulty.at);
  const { mistakes } = builder;
  if (builder.values > MOST_VALUES)
    return { tree: faulty, mistakes: [{ ...faulty.at, message: "Its aliases make the file too large." }] };

  for (const error of errors.toSorted((a, b) => a.pos[0] - b.pos[0])) {
    const at = builder.placeOf(error.pos[0]);
    if (!mistakes.some(({ line }) => line === at.line))
      builder.breakAt(at, syntaxMessage(error, lines[at.line - 1] ?? ""));
  }
  const { brokenLine } = builder;
  return {
    tree: Number.isFinite(brokenLine) ? faulty : tree,
    mistakes: mistakes.filter(({ line }) => line <= brokenLine),
  };
}

const OPENS_PROPERTIES = /^\s+at .*\{$/;
const TELLING_PROPERTY =
  /^\s+(?:(?:code|status(?:Code)?|message|reason|detail): |(?:\[?cause\]?: )?\w*Error\b)/;
const QUOTED_CODE = /^(\s+code: )'(\w+)'$/;

/**
 * Node.js prints an error's properties in braces after its frames. Most repeat the message or hold the
 * input; this keeps those that tell one error from another.
 */
function withoutErrorProperties(lines: readonly string[]): string[] {
  const kept: string[] = [];
  let inProperties = false;
  for (const line of lines) {
    if (!inProperties) {
      kept.push(line);
      inProperties = OPENS_PROPERTIES.test(line);
    } else if (TELLING_PROPERTY.test(line)) {
      kept.push(line.replace(/,$/, "").replace(QUOTED_CODE, "$1$2"));
    } else if (/^\S/.test(line)) {
      inProperties = false;
      if (line !== "}") kept.push(line);
    }
  }
  return kept;
}

/** Lines, without their indentation, that say where an error happened or how it travelled. */
const NOISE: readonly RegExp[] = [
  /^(?:\.\.\. \d+ (?:more|common frames|lines matching)|--- End of |\[Previous line repeated)/,
  /^(?:The above exception was the direct cause|During handling of the above exception)/,
  /^from \S+:\d+/, // Ruby
  /^(?:#\d+ (?:\/|\{main\}|\[internal)|Stack trace:$)/, // PHP
  /^(?:LINE \d+|HINT|TIP|ASTUCE|QUERY|STATEMENT|LOCATION) ?: /, // PostgreSQL
  /^(?:Node\.js v\d|For further information visit )/,
];
const PYTHON_HEADER = /Traceback \(most recent call last\):$/;
const PYTHON_FRAME = /^File "[^"]*", line \d/;
/** Go and Rust print nothing but frames after these. */
const DUMP_HEADER = /^(?:goroutine \d+ \[|stack backtrace:)/;
const INDENTED_FRAME = /^at(?: |$)/;
/** Points at a place in the line above, which is therefore an excerpt of the input. */
const POINTER = /^(?:[~.-]*\^[~^]*(?:-+ error here)?)$/;

/** Keeps the types and messages of a stack trace. The same fault is reached by many call paths. */
export function withoutFrames(text: string): string {
  const lines = withoutErrorProperties(text.split(/\r\n?|\n/));
  const kept: string[] = [];
  let inPythonFrames = false;
  let afterFrame = false;

  for (const [index, line] of lines.entries()) {
    const content = line.trim();
    const isIndented = /^\s/.test(line);
    if (DUMP_HEADER.test(content)) break;
    if (PYTHON_HEADER.test(content) || PYTHON_FRAME.test(content)) {
      inPythonFrames = true;
      if (PYTHON_HEADER.test(content)) kept.push(content.replace(PYTHON_HEADER, ""));
      continue;
    }
    inPythonFrames &&= isIndented;
    const isCutFrame: boolean =
      afterFrame && index === lines.length - 1 && /^(?:a|\.{1,3}[ \d]*)$/.test(content);
    afterFrame = (isIndented && INDENTED_FRAME.test(content)) || isCutFrame;
    const isExcerpt = index > 0 && POINTER.test(lines[index + 1]?.trim() ?? "");
    if (inPythonFrames || afterFrame || isExcerpt || POINTER.test(content)) continue;
    if (!NOISE.some((noise) => noise.test(content))) kept.push(line);
  }

  // A traceback cut off before its message has only frames to tell it from any other.
  const messages = kept.join("\n").trim();
  return messages === "" || inPythonFrames ? text : messages;
}

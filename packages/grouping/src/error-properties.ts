const OPENS_PROPERTIES = /^\s+at .*\{$/;
const TELLING_PROPERTY =
  /^\s+(?:(?:code|status(?:Code)?|message|reason|detail): |(?:\[?cause\]?: )?\w*Error\b)/;
const QUOTED_CODE = /^(\s+code: )'(\w+)'$/;

/**
 * Node.js prints an error's properties in braces after its frames. Most repeat the message or hold the
 * input; this keeps those that tell one error from another.
 */
export function withoutErrorProperties(lines: readonly string[]): string[] {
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

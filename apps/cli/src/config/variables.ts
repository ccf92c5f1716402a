export type Environment = Readonly<Record<string, string | undefined>>;

const MARK = /\$\$\{|\$\{(?:([A-Za-z_]\w*)\})?/g;

type Filled =
  | { kind: "filled"; text: string; hasVariable: boolean }
  | { kind: "unset"; names: string[] }
  | { kind: "malformed" };

/** Replaces each `${NAME}`, and reads `$${` as `${`. What a variable holds is never read as YAML, or filled again. */
export function fillVariables(template: string, env: Environment): Filled {
  const marks = [...template.matchAll(MARK)];
  if (marks.some(([mark]) => mark === "${")) return { kind: "malformed" };
  const names = marks.flatMap(([, name]) => name ?? []);
  // Compose files and unit files pass on a variable that has no value as an empty one.
  const unset = names.filter((name) => !Object.hasOwn(env, name) || !env[name]);
  if (unset.length > 0) return { kind: "unset", names: unset };
  const text = template.replace(MARK, (_, name?: string) => (name ? (env[name] ?? "") : "${"));
  return { kind: "filled", text, hasVariable: names.length > 0 };
}

export function escapeVariables(text: string): string {
  return text.replaceAll("${", () => "$${");
}

export function placeholder(name: string): string {
  return `\${${name}}`;
}

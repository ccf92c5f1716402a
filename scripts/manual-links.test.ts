import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { expect, test } from "vitest";
import { ROOT } from "./steps/run.js";

const PAGES = readdirSync(join(ROOT, "docs"))
  .filter((name) => name.endsWith(".md"))
  .map((name) => `docs/${name}`);

function proseOf(page: string): string {
  return readFileSync(join(ROOT, page), "utf8").replaceAll(/^```.*?^```/gms, "");
}

/** Each as a path from the root, and the heading's anchor if it has one. */
function linksOf(page: string): { path: string; anchor?: string }[] {
  return [...proseOf(page).matchAll(/\]\((?!https?:)([^)#\s]*)(?:#([^)]+))?\)/g)].map(([, path, anchor]) => ({
    path: path ? relative(ROOT, join(ROOT, dirname(page), path)) : page,
    anchor,
  }));
}

function anchorsOf(page: string): string[] {
  return [...proseOf(page).matchAll(/^#+ (.+)$/gm)].map(([, heading = ""]) =>
    heading
      .toLowerCase()
      .replaceAll(/[^\w\s-]/g, "")
      .replaceAll(" ", "-"),
  );
}

test("every link in the README and the manual leads to a file, and to a heading of it", () => {
  const broken = ["README.md", ...PAGES].flatMap((page) =>
    linksOf(page)
      .filter(
        ({ path, anchor }) => !existsSync(join(ROOT, path)) || (anchor && !anchorsOf(path).includes(anchor)),
      )
      .map((link) => ({ page, ...link })),
  );

  expect(broken).toEqual([]);
});

test("the README leads to every page of the manual", () => {
  const linked = linksOf("README.md").map(({ path }) => path);

  expect(PAGES.filter((page) => !linked.includes(page))).toEqual([]);
});

import { LIMITS, type Page } from "@respool/contracts";

/** The items of every page, in order. */
export async function* itemsOf<Item>(
  read: (query: { limit: number; cursor?: string }) => Promise<Page<Item>>,
  most: number = Number.POSITIVE_INFINITY,
): AsyncGenerator<Item> {
  let cursor: string | undefined;
  for (let left = most; left > 0; ) {
    const { items, nextCursor } = await read({ limit: Math.min(left, LIMITS.pageItems), cursor });
    yield* items;
    left -= items.length;
    if (nextCursor === null) return;
    cursor = nextCursor;
  }
}

export async function allItemsOf<Item>(...args: Parameters<typeof itemsOf<Item>>): Promise<Item[]> {
  const all: Item[] = [];
  for await (const item of itemsOf(...args)) all.push(item);
  return all;
}

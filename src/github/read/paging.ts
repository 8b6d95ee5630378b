import { UserError } from "../../base/text.ts";
import { GitHubError, incomplete } from "../errors.ts";
import { retrying } from "../retry.ts";

export const PAGE_SIZE = 100;
const MOST_PAGES = 100;

export const PAGE_FIELDS = "totalCount pageInfo { hasNextPage endCursor }";

export interface Page<T> {
  totalCount: number;
  pageInfo: { hasNextPage: boolean; endCursor: string | null };
  nodes: (T | null)[] | null;
}

interface Identified {
  id: string | number;
}

/**
 * Every node of a GraphQL connection, given a way to read a page and perhaps the first page. A list that falls short of
 * its own total is read again, and then refused.
 */
export function allNodes<T extends Identified>(
  what: string,
  pageAfter: (cursor: string | null) => Promise<Page<T> | null | undefined>,
  first?: Page<T> | null,
): Promise<T[]> {
  return readWhole(what, async (again) => {
    let page = (!again && first) || (await pageAfter(null));
    const total = page?.totalCount;
    const items = [...(page?.nodes ?? [])];
    for (let pages = 1; page?.pageInfo.hasNextPage; pages++) {
      if (pages === MOST_PAGES) throw tooMany(what);
      page = await pageAfter(page.pageInfo.endCursor);
      items.push(...(page?.nodes ?? []));
    }
    return { total, items };
  });
}

/** The same for a REST list that states its total. */
export function allItems<T extends Identified>(
  what: string,
  read: (paging: { page: number; per_page: number }) => Promise<{ total: number; items?: T[] }>,
): Promise<T[]> {
  return readWhole(what, async () => {
    const { total, items = [] } = await read({ page: 1, per_page: PAGE_SIZE });
    for (let page = 2; items.length < total; page++) {
      if (page > MOST_PAGES) throw tooMany(what);
      const { items: more = [] } = await read({ page, per_page: PAGE_SIZE });
      if (more.length === 0) break;
      items.push(...more);
    }
    return { total, items };
  });
}

function readWhole<T extends Identified>(
  what: string,
  read: (again: boolean) => Promise<{ total: number | undefined; items: (T | null)[] }>,
): Promise<T[]> {
  return retrying(["short"], async (again) => {
    const { total, items } = await read(again);
    // A list that shifts between pages repeats an item, which would make up for the one it skips.
    const distinct = new Map(items.flatMap((item) => (item ? [[item.id, item] as const] : [])));
    if (typeof total === "number" && distinct.size >= total) return [...distinct.values()];
    throw new GitHubError("short", incomplete(what).message);
  });
}

function tooMany(what: string): UserError {
  return new UserError(`GitHub lists more than the limit of ${MOST_PAGES * PAGE_SIZE} ${what}.`);
}

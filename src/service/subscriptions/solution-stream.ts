import { setImmediate as nextTurn } from "node:timers/promises";
import type { BoardPageRequest, Page } from "../solutions/page.js";
import type { SolutionService } from "../solutions/solution-service.js";
import { patiently, pause } from "./patiently.js";

/**
 * The loop on `endCursor` that a client would write, from its first page on. A page is read only
 * when the reader asks for it, so nothing piles up behind a slow one.
 */
export async function* pagesFrom(
  page: Page,
  request: BoardPageRequest,
  service: SolutionService,
  signal: AbortSignal,
): AsyncGenerator<Page> {
  for (;;) {
    const { list, pageInfo } = page;
    // The last page may be empty, and a client that resumed from null would start again.
    const endCursor = pageInfo.endCursor ?? request.after?.text ?? null;
    // A cursor with only an index, far ahead of the job, must wait for it.
    if (pageInfo.hasNextPage && endCursor === request.after?.text) await pause(signal);
    else yield { ...page, pageInfo: { ...pageInfo, endCursor } };
    if (!pageInfo.hasNextPage) return;

    // Boards in memory and a fast reader would otherwise leave no turn to anyone else.
    await nextTurn();
    request = { ...request, after: request.cursors.read(endCursor!, "after") };
    page = await patiently(() => service.page(list.problem, request, list), signal);
  }
}

// Which replies may be cached, as Apollo's cache hints. Apollo's own plugin gathers hints by wrapping
// every field of every request. Here they are read once for each document, into its outline.

import type { BaseContext, GraphQLRequestContext } from "@apollo/server";
import { Extensions } from "type-graphql";

export type CachePolicy = GraphQLRequestContext<BaseContext>["overallCachePolicy"];
export type CacheHint = Parameters<CachePolicy["restrict"]>[0];

/** True for every caller, and for good. A week bounds how long a reply outlives a correction. */
export const SETTLED = { maxAge: 7 * 24 * 3600 } satisfies CacheHint;
export const UNSETTLED: CacheHint = { maxAge: 0 };

/**
 * A root field with no hint is unsettled, and any other field is like the one above it. Where only
 * the data can tell, a resolver restricts its scope's `cachePolicy`.
 */
export const CacheControl = (cacheHint: CacheHint): ReturnType<typeof Extensions> =>
  Extensions({ cacheHint });

// The user of an app's own session, where the server is mounted in that app.

import type { IncomingMessage } from "node:http";

type UserId = string | number | bigint;

/** A user's id, or an object that has one. Nothing, or false, stands for a visitor with no session. */
export type SessionUser = UserId | { id: UserId } | null | undefined | false | void;

/** `token` is any bearer token that is not Queenside's own, also from a WebSocket's parameters. */
export type Authenticate = (
  request: IncomingMessage,
  token?: string,
) => SessionUser | Promise<SessionUser>;

/** Throws for anything else: as text, every such value would be one and the same user. */
export function nameOf(user: SessionUser): string | undefined {
  if (!user && user !== 0 && user !== 0n) return undefined;
  const id = typeof user === "object" ? user.id : user;
  const isId =
    typeof id === "string" ? id !== "" : typeof id === "bigint" || Number.isSafeInteger(id);
  if (isId) return String(id);
  throw new TypeError(
    "authenticate must give a user's id, an object with one as `id`, or nothing. An id is text or a whole number.",
  );
}

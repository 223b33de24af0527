import { commandTag, FromServer, sqlOf } from "./wire.js";

const COMMENT = /--.*|\/\*[^]*?\*\//g;
const STATEMENT = /(?:^|;)\s*(LISTEN|UNLISTEN)\s*(?:"((?:[^"]|"")+)"|([^\s;]+))/gi;

const isListenResult = (message: Buffer): boolean =>
  message[0] === FromServer.COMMAND_COMPLETE && commandTag(message).endsWith("LISTEN");

/**
 * Applies to a connection's channels the LISTEN and UNLISTEN statements that a request ran, and
 * says whether there were any. They take effect at once, even in a transaction.
 */
export function trackChannels(
  channels: Set<string>,
  request: Buffer[],
  response: Buffer[],
): boolean {
  const completed = response.filter(isListenResult).length;
  if (completed === 0) return false;

  const sql = request.map(sqlOf).join(";").replace(COMMENT, " ");
  for (const [, verb, quoted, bare] of [...sql.matchAll(STATEMENT)].slice(0, completed)) {
    const channel = quoted ? quoted.replaceAll('""', '"') : bare.toLowerCase();
    if (verb.toUpperCase() === "LISTEN") channels.add(channel);
    else if (bare === "*") channels.clear();
    else channels.delete(channel);
  }
  return true;
}

/** SQL that leaves the session listening to these channels and no others. */
export function listenOnlyTo(channels: string[]): string {
  const listens = channels.map((channel) => `LISTEN "${channel.replaceAll('"', '""')}"`);
  return ["UNLISTEN *", ...listens].join("; ");
}

// Lets a resolver give its field as finished JSON. graphql-js completes an empty list in its place,
// and the bytes go in when the reply is written.

import { randomUUID } from "node:crypto";
import type { ApolloServerPlugin } from "@apollo/server";
import { type ResponsePath, responsePathAsArray } from "graphql";

export interface RawJson {
  path: ResponsePath;
  bytes: Buffer;
}

type Container = Record<string | number, unknown> | null | undefined;

/** Stands in the data for raw JSON. It never leaves the process, so no caller can forge it. */
const PLACEHOLDER = randomUUID();
const QUOTED_PLACEHOLDER = new RegExp(`"${PLACEHOLDER}#(\\d+)"`);

/** Marks the place of each raw field in a reply's data, for `withRawJson`. */
export function rawJsonPlugin(): ApolloServerPlugin<{ rawJson?: RawJson[] }> {
  return {
    requestDidStart: () =>
      Promise.resolve({
        willSendResponse({ response: { body }, contextValue: { rawJson = [] } }) {
          if (body.kind === "single") markPlaces(body.singleResult.data, rawJson);
          return Promise.resolve();
        },
      }),
  };
}

function markPlaces(data: Container, rawJson: RawJson[]): void {
  rawJson.forEach(({ path }, index) => {
    const parent = responsePathAsArray(path.prev).reduce<Container>(
      (container, key) => container?.[key] as Container,
      data,
    );
    // An error in another field may have made the parent null.
    if (parent) parent[path.key] = `${PLACEHOLDER}#${index}`;
  });
}

/** The reply's bytes, in parts, since copying them into one takes as long as making them. */
export function withRawJson(reply: string, rawJson: RawJson[]): Buffer[] {
  if (rawJson.length === 0) return [Buffer.from(reply)];
  return reply
    .split(QUOTED_PLACEHOLDER)
    .map((part, place) => (place % 2 === 1 ? rawJson[Number(part)].bytes : Buffer.from(part)));
}

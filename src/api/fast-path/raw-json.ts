// Lets a resolver give its field as finished JSON. graphql-js completes an empty list in its place,
// and the text goes in when the reply is written.

import { randomUUID } from "node:crypto";
import type { ApolloServerPlugin } from "@apollo/server";
import { type FormattedExecutionResult, type ResponsePath, responsePathAsArray } from "graphql";

export interface RawJson {
  path: ResponsePath;
  text: string;
}

type Container = Record<string | number, unknown> | null | undefined;

/** Stands in the data for a raw text. It never leaves the process, so no caller can forge it. */
const PLACEHOLDER = randomUUID();

const textsOfData = new WeakMap<object, string[]>();

/** Marks the place of each raw text in a reply's data. It needs `stringifyResult`. */
export function rawJsonPlugin(): ApolloServerPlugin<{ rawJson?: RawJson[] }> {
  return {
    requestDidStart: () =>
      Promise.resolve({
        willSendResponse({ response: { body }, contextValue: { rawJson = [] } }) {
          const data = body.kind === "single" && body.singleResult.data;
          if (data && rawJson.length > 0) markPlaces(data, rawJson);
          return Promise.resolve();
        },
      }),
  };
}

function markPlaces(data: Record<string, unknown>, rawJson: RawJson[]): void {
  const texts: string[] = [];
  for (const { path, text } of rawJson) {
    const parent = responsePathAsArray(path.prev).reduce<Container>(
      (container, key) => container?.[key] as Container,
      data,
    );
    // An error in another field may have made the parent null.
    if (parent) parent[path.key] = `${PLACEHOLDER}#${texts.push(text) - 1}`;
  }
  textsOfData.set(data, texts);
}

const QUOTED_PLACEHOLDER = new RegExp(`"${PLACEHOLDER}#(\\d+)"`, "g");

export function stringifyResult(result: FormattedExecutionResult): string {
  const json = `${JSON.stringify(result)}\n`;
  const texts = result.data && textsOfData.get(result.data);
  return texts ? json.replace(QUOTED_PLACEHOLDER, (_, index: string) => texts[+index]) : json;
}

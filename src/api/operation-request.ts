// What a client sends to run an operation. It is the same on every transport.

import { hash } from "node:crypto";
import { badInput } from "../engine/queens/errors.js";

type JsonObject = Record<string, unknown>;

export interface OperationRequest {
  /** Left out only where `extensions` names a persisted query. */
  query?: string;
  operationName?: string;
  variables?: JsonObject;
  extensions?: JsonObject;
}

export const isJsonObject = (value: unknown): value is JsonObject =>
  typeof value === "object" && value !== null && !Array.isArray(value);

const NEEDS_QUERY = "The request needs a query, as a string.";

function faultOfPersistedQuery(persisted: unknown, query?: string): string | null {
  const { version, sha256Hash } = isJsonObject(persisted) ? persisted : ({} as JsonObject);
  if (version !== 1 || typeof sha256Hash !== "string") {
    return "extensions.persistedQuery needs version 1, and the query's sha256Hash.";
  }
  if (!query || hash("sha256", query) === sha256Hash) return null;
  return "sha256Hash is not the SHA-256 of this query's text, in lower-case hex.";
}

/** A parameter that is null or empty counts as absent. */
export function parseOperationRequest(parameters: unknown): OperationRequest {
  if (!isJsonObject(parameters)) {
    throw badInput("The body must be one JSON object with a query in it.");
  }
  const text = (name: string, refusal = `${name} must be a string.`): string | undefined => {
    const value = parameters[name] ?? "";
    if (typeof value === "string") return value || undefined;
    throw badInput(refusal);
  };
  const object = (name: string): JsonObject | undefined => {
    const value = parameters[name] ?? undefined;
    if (value === undefined || isJsonObject(value)) return value;
    throw badInput(`${name} must be an object.`);
  };
  const [query, extensions] = [text("query", NEEDS_QUERY), object("extensions")];
  if (!query && !extensions?.persistedQuery) throw badInput(NEEDS_QUERY);
  const fault = extensions?.persistedQuery
    ? faultOfPersistedQuery(extensions.persistedQuery, query)
    : null;
  if (fault) throw badInput(fault);
  return {
    query,
    operationName: text("operationName"),
    variables: object("variables"),
    extensions,
  };
}

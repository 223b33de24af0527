import type { Request } from "express";
import { OperationTypeNode } from "graphql";
import { z } from "zod";
import { badInput } from "../../queens/errors.js";
import { limitOfLength } from "../guard/document.js";
import type { AdmittedOperation, OperationRequest } from "../guard/operations.js";
import { HttpError } from "./error-handler.js";

const isMap = (value: unknown): boolean => typeof value === "object" && !Array.isArray(value);
const map = (name: string): z.ZodType<OperationRequest["variables"]> =>
  z.custom<Record<string, unknown>>(isMap, `${name} must be an object.`).nullish();

const NEEDS_QUERY = "The request needs a query, as a string.";

const PARAMETERS = z.object(
  {
    query: z.string(NEEDS_QUERY).min(1, "The query is empty.").optional(),
    operationName: z.string("operationName must be a string.").nullish(),
    variables: map("variables"),
    extensions: map("extensions"),
  },
  "The body must be one JSON object with a query in it.",
);

function parametersOfUrl({ query }: Request): unknown {
  const parseJson = (name: string): unknown => {
    try {
      return query[name] ? JSON.parse(query[name] as string) : undefined;
    } catch {
      throw badInput(`${name} is not valid JSON.`);
    }
  };
  return { ...query, variables: parseJson("variables"), extensions: parseJson("extensions") };
}

function parametersOf(request: Request): z.infer<typeof PARAMETERS> {
  if (request.method !== "GET" && request.method !== "POST") {
    throw new HttpError(405, "BAD_USER_INPUT", "Use GET or POST.", { Allow: "GET, POST" });
  }
  // A page on any site may post a form or plain text without asking first, but not JSON.
  if (request.method === "POST" && request.is("application/json") === false) {
    throw new HttpError(415, "BAD_USER_INPUT", "Send the body as Content-Type: application/json.");
  }
  const parsed = PARAMETERS.safeParse(
    request.method === "GET" ? parametersOfUrl(request) : request.body,
  );
  if (!parsed.success) throw badInput(parsed.error.issues[0].message);
  return parsed.data;
}

export function operationRequestOf(request: Request): OperationRequest {
  const { query, ...others } = parametersOf(request);
  if (!query) throw badInput(NEEDS_QUERY);
  return { query, ...others };
}

/**
 * Refuses a malformed request in the same words as the stream's route does, and takes out of a GET
 * what means nothing but would make Apollo Server refuse it.
 */
export function prepareForApollo(request: Request): void {
  const { query, extensions } = parametersOf(request);
  if (!query && !extensions?.persistedQuery) throw badInput(NEEDS_QUERY);
  const refusal = limitOfLength(query ?? "");
  if (refusal) {
    // Clients that ask for plain JSON read errors only from a 200.
    const type = request.accepts("application/json", "application/graphql-response+json");
    throw new HttpError(type === "application/json" ? 200 : 400, refusal.code, refusal.message);
  }
  if (request.method !== "GET") return;
  delete request.headers["content-type"];
  request.url = request.url.replace(/(?<=[?&])(variables|extensions)(=|=null)?(&|$)/g, "");
}

export function refuseMutationByGet({ method }: Request, { type }: AdmittedOperation): void {
  if (method === "GET" && type === OperationTypeNode.MUTATION) {
    throw new HttpError(405, "BAD_USER_INPUT", "A mutation needs POST.", { Allow: "POST" });
  }
}

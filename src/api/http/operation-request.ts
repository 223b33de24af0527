// An operation as HTTP and SSE carry it: in the address of a GET, or as the JSON body of a POST.

import type { Request } from "express";
import { OperationTypeNode } from "graphql";
import { badInput } from "../../engine/queens/errors.js";
import { type OperationRequest, parseOperationRequest } from "../operation-request.js";
import { HttpError } from "./error-handler.js";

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

export function operationRequestOf(request: Request): OperationRequest {
  if (request.method === "GET") return parseOperationRequest(parametersOfUrl(request));
  if (request.method !== "POST") {
    throw new HttpError(405, "BAD_USER_INPUT", "Use GET or POST.", { Allow: "GET, POST" });
  }
  // A page on any site may post a form or plain text without asking first, but not JSON.
  // An app in front may have parsed such a body, so only the header can tell.
  const isJson = request.headers["content-type"] === "application/json";
  if (!isJson && request.is("application/json") === false) {
    throw new HttpError(415, "BAD_USER_INPUT", "Send the body as Content-Type: application/json.");
  }
  return parseOperationRequest(request.body);
}

export function refuseMutationByGet({ method }: Request, type: OperationTypeNode): void {
  if (method === "GET" && type === OperationTypeNode.MUTATION) {
    throw new HttpError(405, "BAD_USER_INPUT", "A mutation needs POST.", { Allow: "POST" });
  }
}

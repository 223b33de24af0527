import type { TypedDocumentNode } from "@apollo/client";
import { print } from "graphql";
import type { ReactNode } from "react";

interface Props<Variables> {
  query: TypedDocumentNode<unknown, Variables>;
  variables: NoInfer<Variables>;
}

export function PlaygroundLink<Variables>({ query, variables }: Props<Variables>): ReactNode {
  const search = new URLSearchParams({ query: print(query), variables: JSON.stringify(variables) });
  // After the #, so that a long answer to check meets no limit on a request's size.
  return (
    <a className="playground" href={`graphql#${search}`} target="_blank">
      Open this query in the playground
    </a>
  );
}

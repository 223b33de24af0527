import type { ErrorLike } from "@apollo/client";
import type { ReactNode } from "react";
import { messageOf } from "../client/errors.js";

interface Props {
  error?: ErrorLike;
  userErrors?: readonly { message: string }[];
}

/** Why an operation failed, if it did. */
export function Notice({ error, userErrors = [] }: Props): ReactNode {
  const text = error ? messageOf(error) : userErrors.map(({ message }) => message).join(" ");
  if (!text) return null;
  return (
    <p className="notice" role="alert">
      {text}
    </p>
  );
}

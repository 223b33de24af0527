// Buttons and links. They stay where they are, and keep the focus, whatever state they are in.

import type { TypedDocumentNode } from "@apollo/client";
import { print } from "graphql";
import type { ComponentProps, MouseEvent, ReactNode } from "react";
import { type Address, hrefOf, navigate } from "../state/address.js";

interface ButtonProps extends Omit<ComponentProps<"button">, "onClick"> {
  onClick?: () => unknown;
  /** Ignores the second click of a double click, which may land on something else by then. */
  once?: boolean;
}

/** A natively disabled button would drop the focus. */
export function Button({ disabled, once, onClick, ...props }: ButtonProps): ReactNode {
  function click(event: MouseEvent): void {
    if (disabled || (once && event.detail > 1)) event.preventDefault();
    else onClick?.();
  }
  return <button type="button" aria-disabled={disabled} onClick={click} {...props} />;
}

export function Link({ to, ...props }: { to: Address } & ComponentProps<"a">): ReactNode {
  function follow(event: MouseEvent): void {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    navigate(to);
    scrollTo(0, 0);
  }
  return <a href={hrefOf(to)} onClick={follow} {...props} />;
}

interface Operation<Variables> {
  query: TypedDocumentNode<unknown, Variables>;
  variables: NoInfer<Variables>;
}

export function PlaygroundLink<Variables>({ query, variables }: Operation<Variables>): ReactNode {
  const search = new URLSearchParams({ query: print(query), variables: JSON.stringify(variables) });
  // After the #, so that a long answer to check meets no limit on a request's size.
  return (
    <a className="playground" href={`graphql#${search}`} target="_blank">
      Open this query in the playground
    </a>
  );
}

/**
 * When the focused control is removed, the focus goes to the next item of its list, or else to the
 * nearest part of the page around it.
 */
export function keepFocusInPage(): void {
  let path: HTMLElement[] = [];
  addEventListener("focusin", (event) => {
    path = event.composedPath().filter((target) => target instanceof HTMLElement);
  });
  new MutationObserver((changes) => {
    if (path[0]?.isConnected !== false || document.activeElement !== document.body) return;
    const item = path.find((element) => element.matches("li"));
    const gap = item && changes.find(({ removedNodes }) => [...removedNodes].includes(item));
    const neighbour = (gap?.nextSibling ?? gap?.previousSibling) as Element | undefined;
    if (neighbour?.isConnected) neighbour.querySelector("a")?.focus();
    if (document.activeElement !== document.body) return;
    const nearest = path.find((element) => element.isConnected)!;
    nearest.tabIndex = -1;
    nearest.focus({ preventScroll: true });
  }).observe(document.body, { childList: true, subtree: true });
}

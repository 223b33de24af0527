import type { ComponentProps, MouseEvent, ReactNode } from "react";
import { type Address, hrefOf, navigate } from "../address.js";

export function Link({ to, ...props }: { to: Address } & ComponentProps<"a">): ReactNode {
  function follow(event: MouseEvent): void {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    navigate(to);
  }
  return <a href={hrefOf(to)} onClick={follow} {...props} />;
}

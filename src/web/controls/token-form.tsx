import { useReactiveVar } from "@apollo/client/react";
import { type ReactNode, useRef } from "react";
import { changeToken, token } from "../client/apollo.js";

export function TokenForm(): ReactNode {
  const current = useReactiveVar(token);
  const popover = useRef<HTMLFormElement>(null);
  function save(form: FormData): void {
    changeToken((form.get("token") as string).trim());
    popover.current?.hidePopover();
  }
  return (
    <>
      <button popoverTarget="token">{current ? "Token set" : "Token"}</button>
      <form id="token" className="card" popover="auto" ref={popover} action={save}>
        <label className="field">
          <span>Admin token</span>
          <input
            name="token"
            type="password"
            autoComplete="off"
            pattern="[ -~]*"
            defaultValue={current}
            autoFocus
          />
        </label>
        <p className="quiet">
          A public server asks for it to run large jobs, and to manage other people’s. It is kept
          until this tab closes.
        </p>
        <button className="primary">Save</button>
      </form>
    </>
  );
}

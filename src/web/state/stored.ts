import { makeVar, type ReactiveVar } from "@apollo/client";

/**
 * A reactive variable that outlasts a reload. In `sessionStorage` it ends with the tab, and in
 * `localStorage` all tabs share it.
 */
export function storedVar<Value>(
  area: "sessionStorage" | "localStorage",
  name: string,
  initial: Value,
): ReactiveVar<Value> {
  // Servers behind one proxy share an origin, and so its storage.
  const key = `queenside${location.pathname}${name}`;
  let saved: Value;

  function load(): Value {
    try {
      saved = (JSON.parse(window[area].getItem(key) ?? "null") as Value | null) ?? initial;
    } catch {
      saved = initial;
    }
    return saved;
  }

  function save(value: Value): void {
    variable.onNextChange(save);
    if (value === saved) return;
    saved = value;
    try {
      window[area].setItem(key, JSON.stringify(value));
    } catch (error) {
      // Storage is full or switched off. The value lasts until a reload, and no older one comes back.
      if ((error as Error).name === "QuotaExceededError") window[area].removeItem(key);
    }
  }

  const variable = makeVar(load());
  variable.onNextChange(save);
  addEventListener("storage", (event) => event.key === key && variable(load()));
  return variable;
}

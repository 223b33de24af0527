// State that belongs to one thing on show, such as a problem, and starts afresh with the next.

import { useState } from "react";

export function useStateFor<Value>(key: string, initial: Value): [Value, (value: Value) => void] {
  const [saved, save] = useState({ key, value: initial });
  if (saved.key !== key) save({ key, value: initial });
  return [saved.key === key ? saved.value : initial, (value) => save({ key, value })];
}

/** `value`, or while that is loading, the last one that came under the same key. */
export function useLatest<Value>(key: string, value: Value | undefined): Value | undefined {
  const [latest, setLatest] = useStateFor(key, value);
  if (value !== undefined && value !== latest) setLatest(value);
  return value === undefined ? latest : value;
}

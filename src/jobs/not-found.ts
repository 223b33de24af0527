import { quote, Refusal } from "../queens/refusal.js";

export function jobNotFound(id: string): Refusal {
  const message = `There is no job with the id ${quote(id)}. It may have been deleted.`;
  return new Refusal("NOT_FOUND", message, ["id"]);
}

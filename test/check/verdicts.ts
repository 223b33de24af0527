import { checkText } from "../../src/engine/check/tasks.js";
import { QueensideError } from "../../src/engine/queens/errors.js";

export function verdictOn(text, n = null) {
  try {
    return checkText(text, n).isCompleteSet ? "correct" : "wrong";
  } catch (error) {
    if (error instanceof QueensideError) return "refused";
    throw error;
  }
}

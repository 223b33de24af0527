// JSON.parse takes seconds, and many times the text's size in memory, for megabytes of small values.
// So the text is measured first, which costs about as much as reading it.

import { overLimit, type QueensideError } from "../../engine/queens/errors.js";
import { withCommas } from "../../engine/queens/wording.js";
import { LIMITS } from "./limits.js";

const [QUOTE, BACKSLASH, COMMA, OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] = [
  ...'"\\,[]{}',
].map((character) => character.charCodeAt(0));

/** The refusal of a message that is too deep or has too many values. Syntax is left to the parser. */
export function limitOfJson(text: string): QueensideError | null {
  let depth = 0;
  let values = 0;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code === QUOTE) {
      at = endOfString(text, at);
    } else if (code === CLOSE_LIST || code === CLOSE_OBJECT) {
      depth--;
    } else if (code === COMMA || code === OPEN_LIST || code === OPEN_OBJECT) {
      // Each of these comes before one value, unless the list or object is empty.
      if (++values > LIMITS.jsonValues) return tooMuch(LIMITS.jsonValues, "values");
      if (code !== COMMA && ++depth > LIMITS.jsonDepth) {
        return tooMuch(LIMITS.jsonDepth, "levels of nesting");
      }
    }
  }
  return null;
}

function endOfString(text: string, start: number): number {
  let at = start + 1;
  for (; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code === QUOTE) break;
    if (code === BACKSLASH) at++;
  }
  return at;
}

function tooMuch(limit: number, what: string): QueensideError {
  const advice = "Send less in one request.";
  return overLimit(
    `The message's JSON passes the limit of ${withCommas(limit)} ${what}. ${advice}`,
  );
}

import { setTimeout as sleep } from "node:timers/promises";

/** For a state that sends no signal. Resolves to the first truthy result of `look`. */
export async function eventually(look, limitMs = 120_000) {
  const deadline = Date.now() + limitMs;
  for (;;) {
    const result = await look();
    if (result) return result;
    if (Date.now() > deadline) throw new Error(`Still false after ${limitMs} ms: ${look}`);
    await sleep(25);
  }
}

import { setTimeout as sleep } from "node:timers/promises";

/** Repeats an assertion until it holds, for a state that sends no signal of its own. */
export async function eventually(assertion) {
  const deadline = Date.now() + 30_000;
  for (;;) {
    try {
      return await assertion();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await sleep(20);
    }
  }
}

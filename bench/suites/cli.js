import { QUEENSIDE, timedProcess } from "../command.js";
import { kernelMilliseconds } from "../kernel-time.js";
import { interleaved, ratio } from "../measure.js";

export async function run({ report }) {
  const { solve, node } = await interleaved(15, {
    solve: () => timedProcess(QUEENSIDE, "solve", "8"),
    node: () => timedProcess("-e", "0"),
  });
  report({
    measure: "`queenside solve 8`, to `node -e 0`",
    ...ratio(solve, node),
    atMost: 4,
  });

  const { count, kernel } = await interleaved(9, {
    count: () => timedProcess(QUEENSIDE, "count", "18", "--threads", "2"),
    kernel: () => kernelMilliseconds(18),
  });
  report({
    measure: "`queenside count 18` on two threads, to the counting kernel on one",
    ...ratio(count, kernel),
    atMost: 0.65,
  });
}

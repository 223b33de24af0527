import { paint } from "./output.js";

const FIRST_DRAW_MS = 300;
const REDRAW_MS = 100;
const BAR_WIDTH = 30;
const CLEAR_LINE = "\r\x1b[K";

export interface Progress {
  /** From 0 to 1. */
  share: number;
  /** Left out, it follows from the time so far. Null where it is not known yet. */
  secondsLeft?: number | null;
}

/** A line on standard error, drawn only on a terminal and only for work that takes a while. */
export class ProgressBar {
  readonly #stream = process.stderr;
  readonly #startedAt = performance.now();
  #nextDrawAt = this.#startedAt + FIRST_DRAW_MS;
  #isShown = false;

  constructor() {
    process.once("exit", () => this.clear());
  }

  update({ share, secondsLeft }: Progress): void {
    const now = performance.now();
    if (!this.#stream.isTTY || process.env.TERM === "dumb" || now < this.#nextDrawAt) return;
    this.#nextDrawAt = now + REDRAW_MS;
    if (secondsLeft === undefined) {
      secondsLeft = share > 0 ? (((now - this.#startedAt) / 1000) * (1 - share)) / share : null;
    }
    const percent = `${Math.floor(100 * share)}%`.padStart(5);
    const text = secondsLeft === null ? percent : `${percent}  ${duration(secondsLeft)} left`;
    const width = Math.max(0, Math.min(BAR_WIDTH, (this.#stream.columns || 80) - text.length - 1));
    const filled = Math.round(Math.min(share, 1) * width);
    const bar = paint(this.#stream, "green", "█".repeat(filled)) + "░".repeat(width - filled);
    this.#stream.write(CLEAR_LINE + bar + text);
    this.#isShown = true;
  }

  clear(): void {
    if (this.#isShown) this.#stream.write(CLEAR_LINE);
    this.#isShown = false;
  }
}

const UNITS = [
  ["years", 365 * 86_400],
  ["days", 86_400],
  ["h", 3600],
  ["min", 60],
] as const;

function duration(seconds: number): string {
  const [unit, length] = UNITS.find(([, length]) => seconds >= 2 * length) ?? ["s", 1];
  return `${Math.ceil(seconds / length)} ${unit}`;
}

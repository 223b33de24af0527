import { duration } from "../engine/queens/wording.js";
import { paint } from "./output.js";

const FIRST_DRAW_MS = 300;
const REDRAW_MS = 100;
const BAR_WIDTH = 30;
const CLEAR_LINE = "\r\x1b[K";

export interface BarState {
  /** From 0 to 1. */
  progress: number;
  /** Left out, it follows from the time so far. Null where it is not known yet. */
  etaSeconds?: number | null;
}

/** A line on standard error, drawn only on a terminal and only for work that takes a while. */
export class ProgressBar {
  readonly #stream = process.stderr;
  #startedAt = performance.now();
  #nextDrawAt = this.#startedAt + FIRST_DRAW_MS;
  #isShown = false;

  constructor() {
    process.once("exit", () => this.clear());
  }

  /** For the next of several pieces of work. */
  restart(): void {
    this.#startedAt = performance.now();
    this.#nextDrawAt = this.#startedAt + FIRST_DRAW_MS;
  }

  update({ progress, etaSeconds }: BarState): void {
    const now = performance.now();
    if (!this.#stream.isTTY || process.env.TERM === "dumb" || now < this.#nextDrawAt) return;
    this.#nextDrawAt = now + REDRAW_MS;
    if (etaSeconds === undefined) {
      etaSeconds =
        progress > 0 ? (((now - this.#startedAt) / 1000) * (1 - progress)) / progress : null;
    }
    const percent = `${Math.floor(100 * progress)}%`.padStart(5);
    const text =
      etaSeconds === null ? percent : `${percent}  ${duration(Math.ceil(etaSeconds))} left`;
    const width = Math.max(0, Math.min(BAR_WIDTH, (this.#stream.columns || 80) - text.length - 1));
    const filled = Math.round(Math.min(progress, 1) * width);
    const bar = paint(this.#stream, "green", "█".repeat(filled)) + "░".repeat(width - filled);
    this.#stream.write(CLEAR_LINE + bar + text);
    this.#isShown = true;
  }

  clear(): void {
    if (this.#isShown) this.#stream.write(CLEAR_LINE);
    this.#isShown = false;
  }
}

// The library's threads. On Node it borrows the service's pool.

import { usableCores } from "../../service/threads/cores.js";
import type { ThreadPool } from "../../service/threads/pool.js";
import type * as tasks from "../solver/tasks.js";

export type Pool = ThreadPool<typeof tasks>;

interface Threads {
  cores(): number;
  open(count: number): Promise<Pool>;
}

export const threads: Threads | null = {
  cores: usableCores,
  async open(count) {
    const { ThreadPool } = await import("../../service/threads/pool.js");
    return new ThreadPool(await import("../solver/tasks.js"), { threads: count });
  },
};

import { plainProblem } from "../../src/queens/problem.js";
import { ThreadPool } from "../../src/solver/pool.js";

test("a call that a closing pool cuts short is refused, and is no bug", async () => {
  const pool = new ThreadPool({ threads: 1 });
  const call = pool.remote("solver/tasks.js").planJob(plainProblem(17), "BOARDS");
  await Promise.all([expect(call).rejects.toMatchObject({ code: "UNAVAILABLE" }), pool.close()]);
});

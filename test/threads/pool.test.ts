import { plainProblem } from "../../src/queens/problem.js";
import * as solverTasks from "../../src/solver/tasks.js";
import { ThreadPool } from "../../src/threads/pool.js";

test("a call that a closing pool cuts short is refused, and is no bug", async () => {
  const pool = new ThreadPool(solverTasks, { threads: 1 });
  const call = pool.tasks.planJob(plainProblem(17), "BOARDS");
  await Promise.all([expect(call).rejects.toMatchObject({ code: "UNAVAILABLE" }), pool.close()]);
});

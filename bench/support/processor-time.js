// Linux only.

import fs from "node:fs";

/** The milliseconds of processor time that a process's threads have used. 0 once it has ended. */
export function cpuMs(pid) {
  const ofThread = (id) => fs.readFileSync(`/proc/${pid}/task/${id}/schedstat`, "utf8");
  try {
    const threads = fs.readdirSync(`/proc/${pid}/task`);
    return threads.reduce((sum, id) => sum + parseInt(ofThread(id)) / 1e6, 0);
  } catch (error) {
    if (["ENOENT", "ESRCH"].includes(error.code)) return 0;
    throw error;
  }
}

export async function postgresPids(postgres) {
  return (await postgres.query("SELECT pid FROM pg_stat_activity")).rows.map(({ pid }) => pid);
}

export async function redisPid(redis) {
  return /process_id:(\d+)/.exec(await redis.info("server"))[1];
}

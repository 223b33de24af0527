// Opens a cluster on the main thread, where fs can be watched, and prints its calls of fsync.

import fs from "node:fs";
import { mock } from "node:test";
import { openCluster } from "../../dist/service/embedded/cluster.js";

const db = await openCluster({ directory: process.argv[2], fsync: true });
const fsync = mock.method(fs, "fsyncSync");

async function countFsyncs(sql) {
  fsync.mock.resetCalls();
  await db.exec(sql);
  return fsync.mock.callCount();
}

const commit = await countFsyncs("CREATE TABLE kept (id int)");
const read = await countFsyncs("SELECT * FROM kept");
console.log(JSON.stringify({ commit, read }));
process.exit();

// Installs, fills and starts the server in bench/peer.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import { pipeline } from "node:stream/promises";
import { fileURLToPath } from "node:url";
import { launch } from "../../test/support/server.js";
import { createDatabase, runSql } from "../../test/support/services.js";

const FOLDER = fileURLToPath(import.meta.resolve("../peer/"));

/** From the CSV export, in the text format of COPY. */
async function* tableRows(csvUrl) {
  let [id, partial] = [0, ""];
  for await (const text of (await fetch(csvUrl)).body.pipeThrough(new TextDecoderStream())) {
    const lines = (partial + text).split("\n");
    partial = lines.pop();
    yield lines.map((line) => `${id++}\t{${line}}\n`).join("");
  }
}

async function fill(url, csvUrl) {
  await runSql(url, "CREATE UNLOGGED TABLE boards (id integer NOT NULL, columns int2[] NOT NULL)");
  const copy = "BEGIN; TRUNCATE boards; COPY boards FROM STDIN (FREEZE); COMMIT";
  const psql = spawn("psql", ["--quiet", "-c", copy, url], { stdio: ["pipe", 2, 2] });
  const [[status]] = await Promise.all([
    once(psql, "exit"),
    pipeline(tableRows(csvUrl), psql.stdin),
  ]);
  if (status !== 0) throw new Error("The peer's table could not be filled.");
  await runSql(url, "ALTER TABLE boards ADD PRIMARY KEY (id); ANALYZE boards");
}

/** Runs `work` with the peer's address. Its table gets the boards of a CSV export. */
export async function withPeer(databaseUrl, csvUrl, work) {
  if (!fs.existsSync(`${FOLDER}node_modules`)) {
    execFileSync("npm", ["ci", "--ignore-scripts", "--loglevel=error"], { cwd: FOLDER });
  }
  const database = await createDatabase(databaseUrl);
  await fill(database.url, csvUrl);
  const env = { DATABASE_URL: database.url, NODE_ENV: "production" };
  const peer = launch([], env, { main: `${FOLDER}server.js` });
  try {
    return await work(await peer.ready);
  } finally {
    await peer.stop();
    await database.drop();
  }
}

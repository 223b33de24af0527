// `npm run migration -- NAME` writes the next migration: whatever has changed in schema.prisma
// since the commit of the latest one.

import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { schemaDiff } from "./schema-diff.js";

const SCHEMA = "prisma/schema.prisma";
const MIGRATIONS = "prisma/migrations";

const git = (...args) => execFileSync("git", args, { encoding: "utf8" }).trim();

function refuse(message) {
  console.error(message);
  process.exit(1);
}

function schemaAt(migration) {
  const folder = `${MIGRATIONS}/${migration}`;
  if (git("status", "--porcelain", folder)) refuse(`Commit or delete ${folder} first.`);
  return git("show", `${git("log", "-1", "--format=%H", "--", folder)}:${SCHEMA}`);
}

const [name = ""] = process.argv.slice(2);
if (!/^[a-z0-9_]+$/.test(name)) refuse("Give a name, as in: npm run migration -- add_job_label");

fs.mkdirSync(MIGRATIONS, { recursive: true });
const latest = fs
  .readdirSync(MIGRATIONS)
  .filter((entry) => /^\d+_/.test(entry))
  .sort()
  .at(-1);

const sql = await schemaDiff(latest ? schemaAt(latest) : "", fs.readFileSync(SCHEMA, "utf8"));
if (!sql) refuse(`${SCHEMA} needs no migration after ${latest}.`);

const number = String(latest ? parseInt(latest) + 1 : 1).padStart(4, "0");
const folder = `${MIGRATIONS}/${number}_${name}`;
fs.mkdirSync(folder);
fs.writeFileSync(`${folder}/migration.sql`, sql);
console.log(`Wrote ${folder}/migration.sql`);

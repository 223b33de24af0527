// For Prisma's own commands, such as `npx prisma studio`. Queenside itself does not read it.

import { defineConfig } from "prisma/config";

const { DATABASE_URL, DIRECT_URL } = process.env;

/** Prisma's commands need a session of their own, and the schema that DATABASE_URL names. */
function address(): string | undefined {
  if (!DIRECT_URL || !DATABASE_URL) return DATABASE_URL;
  const schema = /[?&](schema=[^&]+)/.exec(DATABASE_URL)?.[1];
  if (!schema || /[?&]schema=/.test(DIRECT_URL)) return DIRECT_URL;
  return `${DIRECT_URL}${DIRECT_URL.includes("?") ? "&" : "?"}${schema}`;
}

export default defineConfig({
  schema: "prisma/schema.prisma",
  migrations: { path: "prisma/migrations" },
  datasource: { url: address() },
});

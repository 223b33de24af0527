import fs from "node:fs";
import { useStore } from "./store.js";

const store = useStore();

const definitions = () =>
  store.sql(`
    SELECT proname AS name, pg_get_functiondef(oid) AS definition FROM pg_proc
    WHERE pronamespace = current_schema()::regnamespace
      AND proname IN ('commit_shard', 'number_chunks')
    ORDER BY proname`);

test("the migrations leave the functions that src/service/store/commit-shard.sql has", async () => {
  const migrated = await definitions();
  await store.sql("DROP FUNCTION commit_shard, number_chunks");
  await store.sql(fs.readFileSync("src/service/store/commit-shard.sql", "utf8"));
  expect(migrated).toEqual(await definitions());
});

-- Each process names the newest migration that it knows in the setting queenside.newest_migration.
-- From the moment that a later one commits, its writes are refused. Other sessions are not affected.
CREATE FUNCTION newer_migration() RETURNS text LANGUAGE plpgsql AS $$
BEGIN
  RETURN (
    SELECT min(migration_name) FROM _prisma_migrations
    WHERE migration_name ~ '^[0-9]{4}_' AND finished_at IS NOT NULL AND rolled_back_at IS NULL
      AND migration_name COLLATE "C" > nullif(current_setting('queenside.newest_migration', true), ''));
END $$;

CREATE FUNCTION refuse_older_release() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  IF newer_migration() IS NOT NULL THEN
    RAISE 'A newer release has migrated this database' USING ERRCODE = 'QS001';
  END IF;
  RETURN NULL;
END $$;

CREATE TRIGGER refuse_older_release BEFORE INSERT OR UPDATE OR DELETE ON "Job"
WHEN (current_setting('queenside.newest_migration', true) <> '') EXECUTE FUNCTION refuse_older_release();

CREATE TRIGGER refuse_older_release BEFORE INSERT OR UPDATE OR DELETE ON "Shard"
WHEN (current_setting('queenside.newest_migration', true) <> '') EXECUTE FUNCTION refuse_older_release();

CREATE TRIGGER refuse_older_release BEFORE INSERT OR UPDATE OR DELETE ON "Chunk"
WHEN (current_setting('queenside.newest_migration', true) <> '') EXECUTE FUNCTION refuse_older_release();

CREATE TRIGGER refuse_older_release BEFORE INSERT OR UPDATE OR DELETE ON "JobRequest"
WHEN (current_setting('queenside.newest_migration', true) <> '') EXECUTE FUNCTION refuse_older_release();

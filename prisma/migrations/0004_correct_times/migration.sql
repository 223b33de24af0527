-- Release 0.1.0 sent times in UTC with no offset, so Postgres took them to be in its own time zone.
-- It also read them back without their offset, which hid the mistake. This stores each time as the
-- instant that the release showed for it. Where the time zone is UTC, it changes no row.
UPDATE "Job" SET
  "createdAt" = "createdAt"::timestamp AT TIME ZONE 'UTC',
  "startedAt" = "startedAt"::timestamp AT TIME ZONE 'UTC',
  "runStartedAt" = "runStartedAt"::timestamp AT TIME ZONE 'UTC',
  "finishedAt" = "finishedAt"::timestamp AT TIME ZONE 'UTC'
WHERE EXISTS (
  SELECT FROM unnest(ARRAY["createdAt", "startedAt", "runStartedAt", "finishedAt"]) AS moment
  WHERE extract(timezone FROM moment) <> 0);

UPDATE "JobRequest" SET "createdAt" = "createdAt"::timestamp AT TIME ZONE 'UTC'
WHERE extract(timezone FROM "createdAt") <> 0;

UPDATE "Shard" SET "notBefore" = "notBefore"::timestamp AT TIME ZONE 'UTC'
WHERE extract(timezone FROM "notBefore") <> 0;

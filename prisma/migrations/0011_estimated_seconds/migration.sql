-- AlterTable
ALTER TABLE "Job" ADD COLUMN "estimatedSeconds" DOUBLE PRECISION NOT NULL DEFAULT 0;

-- Earlier releases kept no estimate. A shard that is still to do takes about a quarter of a second.
UPDATE "Job" SET "estimatedSeconds" =
  0.25 * (SELECT count(*) FROM "Shard" WHERE "jobId" = id) / (1 - progress)
WHERE progress < 1;

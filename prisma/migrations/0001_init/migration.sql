-- CreateEnum
CREATE TYPE "JobKind" AS ENUM ('BOARDS', 'INDEX', 'COUNT', 'ONE');

-- CreateEnum
CREATE TYPE "JobStatus" AS ENUM ('QUEUED', 'RUNNING', 'COMPLETED', 'FAILED', 'CANCELLED');

-- CreateTable
CREATE TABLE "Job" (
    "id" UUID NOT NULL,
    "serial" BIGSERIAL NOT NULL,
    "problem" TEXT NOT NULL,
    "problemKey" TEXT NOT NULL,
    "n" INTEGER NOT NULL,
    "kind" "JobKind" NOT NULL,
    "status" "JobStatus" NOT NULL DEFAULT 'QUEUED',
    "error" TEXT,
    "revision" INTEGER NOT NULL DEFAULT 0,
    "planVersion" INTEGER NOT NULL,
    "mirrored" BOOLEAN NOT NULL,
    "partsPerSolution" INTEGER NOT NULL,
    "parts" BIGINT NOT NULL DEFAULT 0,
    "progress" DOUBLE PRECISION NOT NULL DEFAULT 0,
    "readable" BIGINT NOT NULL DEFAULT 0,
    "tallies" BIGINT[] DEFAULT ARRAY[]::BIGINT[],
    "board" INTEGER[] DEFAULT ARRAY[]::INTEGER[],
    "isPublic" BOOLEAN NOT NULL,
    "storedBytes" BIGINT NOT NULL,
    "reservedBytes" BIGINT NOT NULL,
    "secondsLeft" DOUBLE PRECISION,
    "runStartedAt" TIMESTAMPTZ(3),
    "runStartProgress" DOUBLE PRECISION NOT NULL DEFAULT 0,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "startedAt" TIMESTAMPTZ(3),
    "finishedAt" TIMESTAMPTZ(3),

    CONSTRAINT "Job_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Shard" (
    "jobId" UUID NOT NULL,
    "start" BYTEA NOT NULL,
    "scope" BYTEA NOT NULL,
    "weight" DOUBLE PRECISION NOT NULL,
    "attempts" INTEGER NOT NULL DEFAULT 0,
    "notBefore" TIMESTAMPTZ(3),

    CONSTRAINT "Shard_pkey" PRIMARY KEY ("jobId","start")
);

-- CreateTable
CREATE TABLE "Chunk" (
    "jobId" UUID NOT NULL,
    "start" BYTEA NOT NULL,
    "firstIndex" BIGINT,
    "boardCount" BIGINT NOT NULL,
    "encoding" SMALLINT NOT NULL,
    "data" BYTEA NOT NULL,

    CONSTRAINT "Chunk_pkey" PRIMARY KEY ("jobId","start")
);

-- CreateIndex
CREATE UNIQUE INDEX "Job_serial_key" ON "Job"("serial");

-- CreateIndex
CREATE INDEX "Job_status_idx" ON "Job"("status");

-- CreateIndex
CREATE UNIQUE INDEX "Job_problemKey_kind_key" ON "Job"("problemKey", "kind");

-- CreateIndex
CREATE INDEX "Chunk_jobId_firstIndex_idx" ON "Chunk"("jobId", "firstIndex");

-- AddForeignKey
ALTER TABLE "Shard" ADD CONSTRAINT "Shard_jobId_fkey" FOREIGN KEY ("jobId") REFERENCES "Job"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Chunk" ADD CONSTRAINT "Chunk_jobId_fkey" FOREIGN KEY ("jobId") REFERENCES "Job"("id") ON DELETE CASCADE ON UPDATE CASCADE;

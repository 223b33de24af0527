-- AlterTable
ALTER TABLE "Job" ADD COLUMN     "sponsor" TEXT NOT NULL DEFAULT '';

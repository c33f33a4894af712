-- AlterTable
ALTER TABLE "LabelSource" ADD COLUMN     "cautions" JSONB NOT NULL DEFAULT '[]',
ADD COLUMN     "derivation" TEXT;

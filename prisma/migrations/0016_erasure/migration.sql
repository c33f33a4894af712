-- AlterTable
ALTER TABLE "Report" ADD COLUMN     "redactedAt" TIMESTAMP(3);

-- CreateTable
CREATE TABLE "Erasure" (
    "subjectId" INTEGER NOT NULL,
    "datasetId" INTEGER NOT NULL,
    "subjectKey" TEXT NOT NULL,
    "holdsUp" INTEGER[],
    "author" TEXT NOT NULL,
    "belongings" JSONB,

    CONSTRAINT "Erasure_pkey" PRIMARY KEY ("subjectId")
);

-- AddForeignKey
ALTER TABLE "Erasure" ADD CONSTRAINT "Erasure_datasetId_fkey" FOREIGN KEY ("datasetId") REFERENCES "Dataset"("id") ON DELETE CASCADE ON UPDATE CASCADE;

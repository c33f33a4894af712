-- CreateTable
CREATE TABLE "Report" (
    "id" TEXT NOT NULL,
    "datasetId" INTEGER NOT NULL,
    "title" TEXT NOT NULL,
    "formatVersion" INTEGER NOT NULL,
    "revision" INTEGER NOT NULL,
    "savedBy" TEXT NOT NULL,
    "savedAt" TIMESTAMP(3) NOT NULL,
    "sections" JSONB NOT NULL,
    "inputs" JSONB NOT NULL,
    "html" TEXT NOT NULL,
    "markdown" TEXT NOT NULL,
    "json" TEXT NOT NULL,

    CONSTRAINT "Report_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE INDEX "Report_datasetId_savedAt_idx" ON "Report"("datasetId", "savedAt");

-- AddForeignKey
ALTER TABLE "Report" ADD CONSTRAINT "Report_datasetId_fkey" FOREIGN KEY ("datasetId") REFERENCES "Dataset"("id") ON DELETE CASCADE ON UPDATE CASCADE;

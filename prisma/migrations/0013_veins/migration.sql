-- CreateTable
CREATE TABLE "VeinTemplate" (
    "datasetId" INTEGER NOT NULL,
    "matcher" TEXT NOT NULL,
    "hash" TEXT NOT NULL,
    "version" INTEGER NOT NULL,
    "failure" TEXT,
    "template" BYTEA NOT NULL,

    CONSTRAINT "VeinTemplate_pkey" PRIMARY KEY ("datasetId","matcher","hash")
);

-- CreateTable
CREATE TABLE "VeinCheckpoint" (
    "datasetId" INTEGER NOT NULL,
    "fingerprint" TEXT NOT NULL,
    "part" TEXT NOT NULL,
    "values" BYTEA NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "VeinCheckpoint_pkey" PRIMARY KEY ("datasetId","fingerprint","part")
);

-- AddForeignKey
ALTER TABLE "VeinTemplate" ADD CONSTRAINT "VeinTemplate_datasetId_fkey" FOREIGN KEY ("datasetId") REFERENCES "Dataset"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "VeinCheckpoint" ADD CONSTRAINT "VeinCheckpoint_datasetId_fkey" FOREIGN KEY ("datasetId") REFERENCES "Dataset"("id") ON DELETE CASCADE ON UPDATE CASCADE;

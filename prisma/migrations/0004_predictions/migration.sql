-- CreateEnum
CREATE TYPE "PredictionKind" AS ENUM ('SCORES', 'CLASSES');

-- CreateTable
CREATE TABLE "PredictionSet" (
    "id" SERIAL NOT NULL,
    "datasetId" INTEGER NOT NULL,
    "name" TEXT NOT NULL,
    "kind" "PredictionKind" NOT NULL,
    "revision" INTEGER NOT NULL,
    "positive" TEXT[],
    "negative" TEXT[],
    "note" TEXT,
    "fileName" TEXT,
    "recordedBy" TEXT NOT NULL,
    "recordedAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "PredictionSet_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Prediction" (
    "setId" INTEGER NOT NULL,
    "imageId" INTEGER NOT NULL,
    "revision" INTEGER NOT NULL,
    "score" DOUBLE PRECISION,
    "positive" BOOLEAN,
    "predictedClass" TEXT,
    "trueClass" TEXT,

    CONSTRAINT "Prediction_pkey" PRIMARY KEY ("setId","imageId","revision")
);

-- CreateIndex
CREATE UNIQUE INDEX "PredictionSet_datasetId_name_key" ON "PredictionSet"("datasetId", "name");

-- CreateIndex
CREATE INDEX "Prediction_imageId_idx" ON "Prediction"("imageId");

-- AddForeignKey
ALTER TABLE "PredictionSet" ADD CONSTRAINT "PredictionSet_datasetId_fkey" FOREIGN KEY ("datasetId") REFERENCES "Dataset"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Prediction" ADD CONSTRAINT "Prediction_setId_fkey" FOREIGN KEY ("setId") REFERENCES "PredictionSet"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Prediction" ADD CONSTRAINT "Prediction_imageId_fkey" FOREIGN KEY ("imageId") REFERENCES "Image"("id") ON DELETE CASCADE ON UPDATE CASCADE;

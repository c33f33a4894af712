import { Command } from 'commander'
import { packageFacts } from '../platform/package-path.ts'
import { backupCommand, restoreCommand } from './commands/backup.ts'
import { eraseCommand } from './commands/erase.ts'
import { experimentCommand } from './commands/experiment.ts'
import { exportCommand } from './commands/export.ts'
import { importAttributesCommand } from './commands/import-attributes.ts'
import { importFitzpatrick17kCommand } from './commands/import-fitzpatrick17k.ts'
import { importImagesCommand } from './commands/import-images.ts'
import { importLabelsCommand } from './commands/import-labels.ts'
import { importPredictionsCommand } from './commands/import-predictions.ts'
import { importRatingsCommand } from './commands/import-ratings.ts'
import { importReadingsCommand } from './commands/import-readings.ts'
import { importScoresCommand } from './commands/import-scores.ts'
import { importSubjectsCommand } from './commands/import-subjects.ts'
import { importCvatCommand, importLabelStudioCommand, importMturkCommand } from './commands/import-tools.ts'
import { compareCommand } from './commands/compare.ts'
import { consensusCommand } from './commands/consensus.ts'
import { irisCommand } from './commands/iris.ts'
import { labelCommand } from './commands/label.ts'
import { matchCommand } from './commands/match-vein.ts'
import { measureIrisCommand } from './commands/measure-iris.ts'
import { measureSkinCommand } from './commands/measure-skin.ts'
import { queryCommand } from './commands/query.ts'
import { reliabilityCommand } from './commands/reliability.ts'
import { reportCommand } from './commands/report.ts'
import { resetPasswordCommand } from './commands/reset-password.ts'
import { serveCommand } from './commands/serve.ts'
import { trainerCommand } from './commands/trainer.ts'
import { styleHelp } from './help.ts'
import { workerCommand } from './commands/worker.ts'

const { version, description } = packageFacts()

const importCommand = new Command('import')
  .description('add files to a dataset')
  .addCommand(importFitzpatrick17kCommand)
  .addCommand(importLabelsCommand)
  .addCommand(importRatingsCommand)
  .addCommand(importLabelStudioCommand)
  .addCommand(importCvatCommand)
  .addCommand(importMturkCommand)
  .addCommand(importImagesCommand)
  .addCommand(importAttributesCommand)
  .addCommand(importSubjectsCommand)
  .addCommand(importPredictionsCommand)
  .addCommand(importReadingsCommand)
  .addCommand(importScoresCommand)

const measureCommand = new Command('measure')
  .description('take measurements from photos')
  .addCommand(measureSkinCommand)
  .addCommand(measureIrisCommand)

// A command's file loads heavy libraries only when it runs, so that every other command starts quickly.
export const program = new Command('tonemark')
  .description(description)
  .version(version)
  .commandsGroup('Run a server:')
  .addCommand(serveCommand)
  .addCommand(workerCommand)
  .addCommand(backupCommand)
  .addCommand(restoreCommand)
  .addCommand(resetPasswordCommand)
  .addCommand(trainerCommand)
  .commandsGroup('Move data in and out:')
  .addCommand(importCommand)
  .addCommand(exportCommand)
  .addCommand(eraseCommand)
  .commandsGroup('Make labels, readings and scores:')
  .addCommand(consensusCommand)
  .addCommand(measureCommand)
  .addCommand(labelCommand)
  .addCommand(irisCommand)
  .addCommand(matchCommand)
  .commandsGroup('Analyse:')
  .addCommand(compareCommand)
  .addCommand(reliabilityCommand)
  .addCommand(experimentCommand)
  .addCommand(reportCommand)
  .addCommand(queryCommand)
  .commandsGroup('Help:')
  .helpCommand(true)

styleHelp(program)

import { acceptCommand } from './commands/accept.js';
import { adviseCommand } from './commands/advise.js';
import { calibrateCommand } from './commands/calibrate.js';
import { capabilitiesCommand } from './commands/capabilities.js';
import { captureCommand } from './commands/capture.js';
import { compareImagesCommand } from './commands/compare-images.js';
import { compareCommand } from './commands/compare.js';
import { crawlCommand } from './commands/crawl.js';
import { diffCommand } from './commands/diff.js';
import { goldenRecordCommand } from './commands/golden-record.js';
import { goldenVerifyCommand } from './commands/golden-verify.js';
import { initCommand } from './commands/init.js';
import { listCommand } from './commands/list.js';
import { maskAddCommand } from './commands/mask-add.js';
import { pruneCommand } from './commands/prune.js';
import { recheckCommand } from './commands/recheck.js';
import { rejectCommand } from './commands/reject.js';
import { relayCommand } from './commands/relay.js';
import { reportCommand } from './commands/report.js';
import { reviewCommand } from './commands/review.js';
import { screenshotCommand } from './commands/screenshot.js';
import { storeCommand } from './commands/store.js';
import type { Command } from './invocation/command.js';

/** The one table behind parsing, help, `capabilities` and docs/cli-reference.md. */
export const COMMANDS: Command[] = [
  captureCommand,
  storeCommand,
  recheckCommand,
  compareCommand,
  listCommand,
  calibrateCommand,
  maskAddCommand,
  goldenRecordCommand,
  goldenVerifyCommand,
  capabilitiesCommand,
  adviseCommand,
  initCommand,
  compareImagesCommand,
  relayCommand,
  screenshotCommand,
  reviewCommand,
  acceptCommand,
  rejectCommand,
  pruneCommand,
  reportCommand,
  crawlCommand,
  diffCommand,
];

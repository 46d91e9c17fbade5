/** One review in the browser: the report as it was last sent, and the answers that can be undone. */
import { digest } from '../base/digest.js';
import { attempt, isRenderLoopError, usageError } from '../base/errors.js';
import { findingKey } from '../check/outcome.js';
import type { Context } from '../config/context.js';
import { acceptCommands } from '../format/accept-commands.js';
import { fullDetail } from '../format/html/entry-detail.js';
import type { Detail, Notice, ReviewRequest, ReviewState } from '../format/html/model.js';
import { type ListedReport, reportData } from '../format/html/report-data.js';
import type { IllustratedReport } from '../format/report.js';
import { runReport } from '../operations/report.js';
import { Journal } from '../system/journal.js';
import { ANSWERS, type Subject } from './answers.js';

const STALE = 'The pending output has changed since this page showed it';

interface Shown extends ListedReport {
  found: IllustratedReport;
  /** Equal for two reports of the same output. */
  version: string;
}

const problem = (text: string): Notice => ({ text, details: [], isProblem: true });

export class ReviewSession {
  private readonly context: Context;
  private readonly folders: string[];
  private readonly done: { text: string; journal: Journal }[] = [];
  private shown: Shown;

  constructor(context: Context, folders: string[]) {
    this.context = context;
    this.folders = folders;
    this.shown = this.read();
  }

  /** The report as the files tell it now. */
  state(notice?: Notice): ReviewState {
    this.shown = this.read();
    return { version: this.shown.version, report: this.shown.data, undoes: this.done.at(-1)?.text, notice };
  }

  detail(version: string, entry: number): Detail {
    const { found, outcomes } = this.shown;
    const outcome = outcomes[entry];
    if (version !== this.shown.version || !outcome) throw usageError(`${STALE}. Load it again.`);
    return fullDetail(found, outcome, found.contentsOf(outcome));
  }

  answer(request: ReviewRequest): ReviewState {
    const notice = attempt(() => (request.answer === 'undo' ? this.undo() : this.apply(request)));
    return this.state(isRenderLoopError(notice) ? problem(notice.message) : notice);
  }

  private read(): Shown {
    // A review that has masked every failure may leave neither a note nor a record.
    const found = runReport(this.context.reopened({ warn: () => {} }), {
      folders: this.folders,
      mayBeEmpty: true,
    });
    const listed = reportData(found);
    const version = digest(
      listed.outcomes.map((outcome) => digest(outcome.stamp?.digest + findingKey(outcome))).join(),
    );
    return { ...listed, found, version };
  }

  private subjectOf(request: { cause: string } | { entry: number }): Subject {
    const { found, groups, outcomes } = this.shown;
    const commands = acceptCommands(found.report);
    const about = { folders: this.folders, wholeOf: found.wholeOf };
    const group = 'cause' in request ? groups.find(({ id }) => id === request.cause) : undefined;
    if (group) return { ...about, group, shown: commands.shown(group.outcomes) };
    const outcome = 'entry' in request ? outcomes[request.entry] : undefined;
    if (outcome?.pending) return { ...about, outcome, shown: commands.shown([outcome]) };
    throw usageError('Nothing of that is pending.');
  }

  private apply(request: Exclude<ReviewRequest, { answer: 'undo' }>): Notice {
    this.shown = this.read();
    if (request.version !== this.shown.version) return problem(`${STALE}. Nothing was done: look at it again.`);
    const journal = new Journal(this.context.files.cwd);
    const warnings = new Set<string>();
    const context = this.context.reopened({ files: journal, warn: (message) => warnings.add(`Warning: ${message}`) });
    const step = { text: 'An answer that failed halfway.', journal };
    try {
      const notice = ANSWERS[request.answer](context, this.subjectOf(request));
      step.text = notice.text;
      return { ...notice, details: [...notice.details, ...warnings] };
    } finally {
      if (!journal.isEmpty) this.done.push(step);
    }
  }

  private undo(): Notice {
    const step = this.done.at(-1);
    if (!step) return problem('There is nothing to undo.');
    step.journal.undo();
    this.done.pop();
    return { text: `Undone: ${step.text}`, details: [], isProblem: false };
  }
}

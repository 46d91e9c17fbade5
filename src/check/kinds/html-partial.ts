/** An HTML golden with some of the causes of its failure applied. */
import { causesOfEdits } from '../../diff/describe/explain.js';
import { applyEdits } from '../../diff/match/apply-edits.js';
import { matchViews } from '../../diff/match/match-views.js';
import { UnifiedDiff } from '../../diff/match/unified-diff.js';
import { renumberTree } from '../../page/built-in/generated-ids.js';
import { goldenHeader, splitGolden } from '../../page/parse/golden-header.js';
import { prepare } from '../../page/prepare.js';
import { serialize } from '../../page/print/serialize.js';
import { goldenText, readGolden } from '../../page/read-golden.js';
import type { PartialGolden, PartialInput } from '../golden-kind.js';
import { cappedDiff } from '../outcome.js';

const INSEPARABLE =
  'this cause cannot be taken apart from the others. Run the check again, or accept the golden by name';

export function applyHtmlCauses({ golden, received, keys, outcome, limits }: PartialInput): PartialGolden | string {
  const body = goldenText(received);
  const [old, now] = [splitGolden(goldenText(golden.bytes)), splitGolden(body)];
  if (!old || !now || old.syntax !== now.syntax)
    return 'its golden has another format. Accept it by name, which converts it';
  const page = prepare({ source: 'value', body }, { ...now.rules, limits, allowBlank: true });
  const stored = readGolden(golden.bytes, page, golden.path);
  if (stored.state === 'damaged') return stored.reason.replace(/\.$/, '');

  const [before, after] = stored.views;
  const match = matchViews(stored.views);
  const { changes, causes } = causesOfEdits(match.edits, stored.views);
  if (!keys.every((key) => causes.some((cause) => cause.key === key))) return INSEPARABLE;
  const chosen = new Set(match.edits.filter((_, index) => keys.includes(changes[index]!.cause)));
  const merged = applyEdits([before.document, after.document], match, chosen);
  renumberTree(merged);

  // An older format stays, since what is left of the old golden lacks what that format hid.
  const content = goldenHeader(now.rules, now.syntax, old.version) + serialize(merged);
  const written = readGolden(Buffer.from(content), page, golden.path);
  if (written.state === 'damaged' || written.views[0].text === written.views[1].text) return INSEPARABLE;

  const waiting = new Set(outcome.causes?.map(({ key }) => key));
  const taken = changes.filter(({ cause }) => keys.includes(cause) && waiting.has(cause));
  const left = outcome.changes.filter(({ cause }) => !keys.includes(cause));
  const findings = {
    causes: outcome.causes?.filter(({ key }) => !keys.includes(key)),
    changes: left,
    // The count of a scope leaves out what changed inside it.
    changeCount: Math.max(left.length, outcome.changeCount - taken.length),
    ...cappedDiff(new UnifiedDiff(written.views[0].text, written.views[1].text)),
  };
  return { content, findings };
}

import { groupsOf } from './groups.js';
import { type Report, withStatus } from './report.js';
import { logLine } from '../base/safe-text.js';

/** GitHub shows no more error annotations than this for one step. */
const MAX_ANNOTATIONS = 10;
const MAX_CAUSES = 5;

const data = (text: string): string => logLine(text).replaceAll('%', '%25');
const property = (text: string): string => data(text).replaceAll(':', '%3A').replaceAll(',', '%2C');

/** GitHub Actions commands that mark the failing tests, those with rare changes first. */
export function annotations(report: Report, locate: (file: string) => string): string[] {
  const groups = groupsOf(withStatus(report, 'failed', 'missing'));
  const marked = [...new Set(groups.flatMap(({ outcomes }) => outcomes))]
    .filter(({ test }) => test)
    .slice(0, MAX_ANNOTATIONS);
  return marked.map((outcome) => {
    const { file, name, line } = outcome.test!;
    const causes = groups.filter(({ outcomes }) => outcomes.includes(outcome)).slice(0, MAX_CAUSES);
    const message = causes.map(({ place, effect }) => data(`${place}  ${effect}`.trim())).join('%0A');
    return `::error file=${property(locate(file))}${line ? `,line=${line}` : ''},title=${property(name)}::${message}`;
  });
}

import { count } from '../base/safe-text.js';

const MAX_EXAMPLES = 2;

/** Why a walk through a site left URLs out, in the words that follow their number. The keys are permanent. */
const REASONS = {
  alike: 'like others of the same template (--per-template)',
  variant: 'of a known page, with another sort order or return address',
  removed: 'whose case was taken out of the manifest',
  excluded: 'by --include or --exclude',
  limit: 'beyond --max-pages',
  endless: 'in a calendar, a filter or another row with no end',
  logout: 'that would log out',
  action: 'that may delete or change something',
  token: 'with a token',
  method: 'for another method than GET',
  login: 'that asked for the login again',
  unusable: 'with no content to check, such as an app shell',
};

export type Reason = keyof typeof REASONS;

export interface LeftOutUrls {
  reason: Reason;
  count: number;
  /** The first hundred. */
  urls: string[];
}

/** Such as `2 URLs that would log out: /logout, /bye`. */
export function leftOutLine({ reason, count: amount, urls }: LeftOutUrls): string {
  const examples = urls.slice(0, MAX_EXAMPLES);
  return `${count(amount, 'URL')} ${REASONS[reason]}: ${examples.join(', ')}${amount > examples.length ? ', …' : ''}`;
}

/** Finds what looks like a credential in the text of a golden, which is about to be committed. */
import { type Form, LONG_RANDOM, LONG_RANDOM_NO_RECORD } from './rules/forms.js';

interface Kind {
  what: string;
  /** Its first group, if it has one, is the value. */
  pattern: RegExp;
  form?: Form;
}

/** What documentation prints in place of a key. */
const EXAMPLE = /EXAMPLE|x{8}|X{8}|0{12}/;
const NO_PASSWORD = /^(?:\[.*\]|[*x.•]+|[$%{&].*|(?:my|your)?[-_]?(?:pass(?:word|wd)?|pwd|secret))$/i;
/** Keys that are made to stand in a page. */
const PUBLIC_KEY = /^pk[._]/;

const LABEL = String.raw`(?:(?:api|access|secret|private|auth|licen[cs]e)[-_ ]?(?:key|token)|secret|password|passwd)`;
/** Between a label and its value: punctuation and tags, or the rest of the label's own tag. */
const GAP = String.raw`(?:["']?[^<>\n]{0,80}? (?:value|content)="|(?:&quot;|[\s"':=]|is\b|<[^<>]{1,300}>){1,200}?)`;
const VALUE = String.raw`([\w+/.~-]{20,}={0,2})(?![\w+/.~=-])`;

/** A name from a program, such as `HTTPPasswordMgrWithDefaultRealm`. */
function isIdentifier(value: string): boolean {
  const pieces = value.split(/[._]|(?<=[a-z])(?=[A-Z])/);
  return pieces.length > 2 && pieces.every((piece) => /^[A-Z]*[a-z]{2,}$/.test(piece));
}

const SECRET_VALUE: Form = {
  test: (value) => LONG_RANDOM.test(value) && !PUBLIC_KEY.test(value) && !isIdentifier(value),
};

const KINDS: Kind[] = [
  {
    what: 'a private key',
    pattern: /-----BEGIN (?:[A-Z]+ ){0,2}PRIVATE KEY(?: BLOCK)?-----(?=[^-]{0,200}?[A-Za-z\d+/]{40}|\sProc-Type)/g,
  },
  { what: 'an AWS access key', pattern: /\b(?:AKIA|ASIA)[A-Z2-7]{16}\b/g },
  { what: 'a GitHub token', pattern: /\b(?:gh[oprsu]_[A-Za-z\d]{36,}|github_pat_\w{60,})/g },
  { what: 'a GitLab token', pattern: /\bglpat-[\w-]{20,}/g },
  { what: 'an npm token', pattern: /\bnpm_[A-Za-z\d]{36}\b/g },
  { what: 'a Stripe secret key', pattern: /\b(?:[rs]k_(?:live|test)|whsec)_[A-Za-z\d]{24,}/g },
  { what: 'a Slack token', pattern: /\b(?:xox[abeprs]|xapp)-\d[A-Za-z\d-]{20,}/g },
  { what: 'a Slack webhook', pattern: /hooks\.slack\.com\/services\/T\w+\/B\w+\/\w{20,}/g },
  { what: 'a Google API key', pattern: /\bAIza[\w-]{35}(?![\w-])/g },
  { what: 'a SendGrid key', pattern: /\bSG\.[\w-]{22}\.[\w-]{43}/g },
  { what: 'an OpenAI or Anthropic key', pattern: /(?<![\w-])sk-(?:proj|ant|svcacct)-[\w-]{40,}/g },
  { what: 'a JSON Web Token', pattern: /(?<![\w-])eyJ[\w-]{10,}\.eyJ[\w-]{6,}\.[\w-]{16,}/g },
  { what: 'a bearer token', pattern: new RegExp(String.raw`\bBearer\s+${VALUE}`, 'g'), form: LONG_RANDOM },
  {
    what: 'a password in a URL',
    pattern: /:\/\/[^\s/:@"'<>]{0,100}:([^\s/@"'<>]{1,200})@[\w[]/g,
    form: { test: (value) => !NO_PASSWORD.test(value) },
  },
  {
    what: 'a value labelled as a key or secret',
    pattern: new RegExp(`${LABEL}${GAP}${VALUE}`, 'gi'),
    form: SECRET_VALUE,
  },
  {
    // A heading with a "Show" link or a sentence may stand between the label and an element that holds only the value.
    what: 'a value labelled as a key or secret',
    pattern: new RegExp(String.raw`${LABEL}[^]{0,400}?>\s*${VALUE}\s*<`, 'gi'),
    form: { test: (value) => SECRET_VALUE.test(value) && LONG_RANDOM_NO_RECORD.test(value) },
  },
];

interface Finding {
  what: string;
  start: number;
  end: number;
}

function findingsOf(text: string, { what, pattern, form }: Kind): Finding[] {
  return Array.from(text.matchAll(pattern)).flatMap((match) => {
    const value = match[1] ?? match[0];
    if (EXAMPLE.test(value) || (form && !form.test(value))) return [];
    const start = match.index + match[0].lastIndexOf(value);
    return [{ what, start, end: start + value.length }];
  });
}

/**
 * Describes each credential by its kind and line, and never by its value.
 *
 * @example credentialsIn(golden) // ['an AWS access key on line 12']
 */
export function credentialsIn(text: string): string[] {
  // The sort is stable, so of two kinds at one place the more exact comes first.
  const findings = KINDS.flatMap((kind) => findingsOf(text, kind)).sort((a, b) => a.start - b.start);
  const descriptions = new Set<string>();
  let line = 1;
  let counted = 0;
  let covered = 0;
  for (const { what, start, end } of findings) {
    if (start < covered) continue;
    line += text.slice(counted, start).split('\n').length - 1;
    counted = start;
    covered = end;
    descriptions.add(`${what} on line ${line}`);
  }
  return [...descriptions];
}

/** Tells the output of a hash function from a name that someone chose. */

export const HASH = '[hash]';

/** No build tool writes a longer name, and some patterns here take quadratic time on one. */
export const MAX_HASHED_NAME = 200;

const SPEAKABLE = /^(?![^aeiouys][^aeiouyhlrw]|.*(?:q[^u]|[^aeiouy]{5})).*[aeiouy]/i;

const YEAR = /(?<!\d)(?:199\d|20[0-4]\d){1,2}(?!\d)/;

/** `xmas2024`, `FY2024Q1`, `20242025`. About one short hash in 200 looks so too. */
export function holdsYear(text: string): boolean {
  return text.length <= 12 && YEAR.test(text);
}

/** Whether the letters that the pattern finds can be spoken. */
function holdsWord(text: string, pattern: RegExp): boolean {
  return SPEAKABLE.test(pattern.exec(text)?.[0] ?? '');
}

/** `Settings`, `DarkMode`, `blue-500`: words that can be spoken, with a number at most at the end. */
function readsAsWords(text: string): boolean {
  const parts = text.replace(/^(?:19|20)\d\d|[-_]?\d*$/g, '').split(/[-_]|(?<=[a-z])(?=[A-Z])/);
  return (
    /^\d+(?:x\d+)?[a-z]{0,2}$/.test(text) ||
    parts.every((part) => /^[A-Za-z][a-z]{2,}$/.test(part) && SPEAKABLE.test(part))
  );
}

/** Whether a short string of letters and digits looks drawn at random: `BxK3a9Zq`, not `DarkMode`. */
export function looksHashed(text: string): boolean {
  const numberedName = holdsWord(text, /[A-Za-z][a-z]{4,}(?=\d+$)/); // iPhone15
  return !numberedName && !readsAsWords(text) && (/[A-Z]/.test(text) || !/[-_]/.test(text));
}

const always = (): boolean => true;
const noPlainWord = (hash: string): boolean => !/^(?=.*[aeiouy])[a-z]{3,}\d{0,2}$|^[a-z]+-(?:[a-z]+|\d+)$/.test(hash);
const mixesCase = (hash: string): boolean => /[A-Z]/.test(hash) && looksHashed(hash);

/** The start of a class, its hash, and how sure the form alone is. BEM names share some of these forms. */
const CLASS_FORMS: [form: RegExp, isHash: (hash: string) => boolean][] = [
  [/^(_[A-Za-z][\w-]*_)([a-z\d]{5}_\d+)$/, always], // Vite
  [/^([\w-]+-module__)([\w-]{6})(?=__)/, always], // Turbopack
  [/^([A-Za-z][A-Za-z\d-]*_[A-Za-z\d][\w-]*?__)([\w+-]{5})$/, noPlainWord], // Next.js, Create React App
  [/^([A-Za-z][\w-]*?___)([\w+-]{5,8})$/, noPlainWord], // webpack
  [/^([\w-]+-module--[\w-]+?--)([\w-]{5})$/, noPlainWord], // Gatsby
  [
    /^([A-Za-z][\w-]*?(?:__|--))([\w+-]{5,8})$/,
    (hash) => /\d/.test(hash) && mixesCase(hash) && !holdsWord(hash, /[A-Za-z][a-z]{3,}/),
  ],
  [/^(__(?:className|variable)_)([\da-f]{6})$/, always], // Next.js fonts
  [/^(svelte-)([a-z\d]{5,8})$/, always],
  [/^(astro-)([A-Za-z\d]{8})$/, looksHashed],
  [/^(jsx-|ng-tns-c|js-view-dom-id-)([\da-f-]{3,})$/, (hash) => /\d/.test(hash)],
];

/** Hides the content hash in a CSS-module or scoping class. The name that the author wrote stays. */
export function hideClassHash(name: string): string {
  if (name.length > MAX_HASHED_NAME) return name;
  for (const [form, isHash] of CLASS_FORMS) {
    const [whole, start, hash] = form.exec(name) ?? [];
    if (whole && isHash(hash!)) return start + HASH + name.slice(whole.length);
  }
  return name;
}

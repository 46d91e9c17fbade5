/** Keeps page text from acting on whatever shows it. */

const SHORT_ESCAPES: Record<string, string> = { '\n': '\\n', '\t': '\\t', '\r': '\\r' };
/** Control characters, and those that reorder or hide text. */
const UNSAFE_CHARACTERS = /[\p{Cc}\p{Cs}\u00ad\u200b\u200e\u200f\u2028-\u202e\u2060\u2066-\u2069\ufeff]/gu;

export function escapeCharacter(character: string): string {
  return SHORT_ESCAPES[character] ?? `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
}

/** One line with no control characters. */
export function plain(text: string): string {
  return text.replace(UNSAFE_CHARACTERS, escapeCharacter);
}

/** A line for a terminal or a CI log, where `::` at its start and `##[` anywhere would be read as commands. */
export function logLine(text: string): string {
  return plain(text)
    .replace(/^(\s*):(?=:)/, '$1\\u003a')
    .replace(/##(?=(?:vso|teamcity)?\[)/g, '#\\u0023');
}

export function logLines(lines: string[]): string {
  return lines.map(logLine).join('\n');
}

export function clip(text: string, width: number): string {
  if (text.length <= width) return text;
  const start = text.slice(0, Math.max(0, width - 1));
  // The cut must not leave half of a surrogate pair.
  return `${start.replace(/[\ud800-\udbff]$/, '')}…`;
}

/** One argument of a command that the user may paste into a shell. Only double quotes work in cmd.exe too. */
export function shellWord(word: string): string {
  const safe = plain(word);
  if (/^[\w+=:,./-][\w@+=:,./-]*$/.test(safe)) return safe;
  return /["$`\\!]/.test(safe) ? `'${safe.replaceAll("'", `'\\''`)}'` : `"${safe}"`;
}

/** A name with the characters spelled out that sh, cmd.exe or PowerShell act on even within double quotes. */
export function pasteableName(name: string): string {
  const spell = (character: string): string =>
    `[U+${character.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}]`;
  return name.replace(/["$`\\!%\u201c-\u201e]/g, spell).replace(UNSAFE_CHARACTERS, spell);
}

export function count(amount: number, noun: string, plural = `${noun}s`): string {
  return `${amount.toLocaleString('en-US')} ${amount === 1 ? noun : plural}`;
}

export function escapeHtml(text: string): string {
  return text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

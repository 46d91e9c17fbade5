import { fs } from '../src/system/files.js';

/** Whether the source of a test file holds some text. One that cannot be read may hold anything. */
export function mayMention(path: string, text: string): boolean {
  try {
    return fs.readFileSync(path).includes(text);
  } catch {
    return true;
  }
}

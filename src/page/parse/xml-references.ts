import { decodeHTMLStrict } from 'entities/decode';

const REFERENCE = /&(?:#(\d+);|#x([\da-fA-F]+);|([^\s&;#<]+);)?/g;
const PREDEFINED = /^(?:amp|lt|gt|quot|apos)$/;

function isXmlCharacter(code: number): boolean {
  if (code < 0x20) return code === 0x9 || code === 0xa || code === 0xd;
  return code <= 0xd7ff || (code >= 0xe000 && code <= 0xfffd) || (code >= 0x10000 && code <= 0x10ffff);
}

/**
 * Text with its references resolved, and whether all were valid. Other names than XML's five need a doctype. Those of
 * HTML are then resolved, and the document's own stay as written: expanding them can take any amount of memory.
 */
export function resolveReferences(source: string, hasDoctype: boolean): { text: string; valid: boolean } {
  let valid = true;
  const text = source.replace(REFERENCE, (whole, decimal?: string, hex?: string, name?: string) => {
    if (name !== undefined) {
      valid &&= hasDoctype || PREDEFINED.test(name);
      return decodeHTMLStrict(whole);
    }
    const code = hex === undefined ? Number(decimal) : parseInt(hex, 16);
    if (isXmlCharacter(code)) return String.fromCodePoint(code);
    valid = false;
    return whole;
  });
  return { text, valid };
}

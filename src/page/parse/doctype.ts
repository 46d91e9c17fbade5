/** Only an ASCII space ends the name, as in a browser. */
const DOCTYPE = /^doctype[ \t\n\f\r]*([^ \t\n\f\r]*)\s*(public|system)?\s*(?:["']([^"]*)["'])?\s*(?:["']([^"]*)["'])?/i;

function quoted(id: string): string {
  return id ? ` "${id.replace(/[\s"]+/g, ' ')}"` : '';
}

/** One spelling for each doctype. */
export function doctypeText(name: string, publicId: string, systemId: string): string {
  let ids = '';
  if (publicId) ids = ` PUBLIC${quoted(publicId)}${quoted(systemId)}`;
  else if (systemId) ids = ` SYSTEM${quoted(systemId)}`;
  return `<!doctype ${name.toLowerCase()}${ids}>`;
}

/** The canonical form of a declaration such as `DOCTYPE html PUBLIC "…"`, or null when it is no doctype. */
export function readDoctype(declaration: string): string | null {
  const parts = DOCTYPE.exec(declaration);
  if (!parts) return null;
  const [, name = '', keyword, first = '', second = ''] = parts;
  return keyword?.toLowerCase() === 'system' ? doctypeText(name, '', first) : doctypeText(name, first, second);
}

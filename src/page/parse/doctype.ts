/** One spelling for each doctype. */
export function doctypeText(name: string, publicId: string, systemId: string): string {
  const keyword = publicId ? ' PUBLIC' : systemId ? ' SYSTEM' : '';
  const ids = [publicId, systemId].filter(Boolean).map((id) => ` "${id.replace(/[\s"]+/g, ' ')}"`);
  return `<!doctype ${name.toLowerCase()}${keyword}${ids.join('')}>`;
}

/** The canonical form of a declaration such as `DOCTYPE html PUBLIC "…"`, or null when it is no doctype. */
export function readDoctype(declaration: string): string | null {
  const parts = /^doctype\s*(\S*)\s*(public|system)?\s*(?:["']([^"]*)["'])?\s*(?:["']([^"]*)["'])?/i.exec(declaration);
  if (!parts) return null;
  const [, name = '', keyword, first = '', second = ''] = parts;
  return keyword?.toLowerCase() === 'system' ? doctypeText(name, '', first) : doctypeText(name, first, second);
}

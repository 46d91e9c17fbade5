export const XML_TYPE = 'application/xml';

/** `application/xml`, `text/xml`, and every type that ends in `+xml`: XHTML, SVG, RSS, Atom. */
export function isXmlType(contentType = ''): boolean {
  return /^\s*[\w.-]+\/(?:[\w.+-]+\+)?xml\s*(?:[;,]|$)/i.test(contentType);
}

/** The charset that a content type names, in a header or in a meta tag. */
export function charsetLabel(contentType = ''): string | undefined {
  return /\bcharset\s*=\s*["']?([^\s"';]+)/i.exec(contentType)?.[1];
}

/** jsonc-parser's own `modify` reformats the lines that it touches, and moves a line's comment to the new item. */
import {
  type Edit,
  type JSONPath,
  type Node,
  applyEdits,
  createScanner,
  findNodeAtLocation,
  parseTree,
} from 'jsonc-parser';

/** The spaces and comments that fill the rest of a line. */
const REST_OF_LINE = /^(?:[ \t]|\/\*(?:[^*]|\*(?!\/))*\*\/)*(?:\/\/.*)?(?=[\r\n])/;

const endOf = ({ offset, length }: Node): number => offset + length;
const insertion = (offset: number, content: string): Edit => ({ offset, length: 0, content });

/** The line break and indentation before a node, if it starts its line. */
function lineLeadOf(text: string, { offset }: Node): string | undefined {
  let start = offset - 1;
  while (text[start] === ' ' || text[start] === '\t') start--;
  if (text[start] !== '\n' && text[start] !== '\r') return undefined;
  return text.slice(text[start - 1] === '\r' ? start - 1 : start, offset);
}

/** Where the comma after a node ends, if one follows it. */
function endOfCommaAfter(text: string, node: Node): number | undefined {
  const scanner = createScanner(text, true);
  scanner.setPosition(endOf(node));
  scanner.scan();
  return text[scanner.getTokenOffset()] === ',' ? scanner.getPosition() : undefined;
}

/** Adds members to an array or object, laid out as its last one is. */
function appendMembers(text: string, container: Node, members: string[]): Edit[] {
  const last = container.children!.at(-1);
  if (!last) {
    const inside = members.join(', ');
    return [insertion(container.offset + 1, container.type === 'object' ? ` ${inside} ` : inside)];
  }
  const lead = lineLeadOf(text, last);
  if (lead === undefined) return [insertion(endOf(last), `, ${members.join(', ')}`)];

  const commaEnd = endOfCommaAfter(text, last);
  const afterComma = commaEnd ?? endOf(last);
  const lineEnd = afterComma + (REST_OF_LINE.exec(text.slice(afterComma, endOf(container)))?.[0].length ?? 0);
  const lines = members.map((member) => lead + member).join(',');
  if (commaEnd !== undefined) return [insertion(lineEnd, `${lines},`)];
  return [{ offset: afterComma, length: lineEnd - afterComma, content: `,${text.slice(afterComma, lineEnd)}${lines}` }];
}

/** Strings for the list at a path. */
export interface Addition {
  at: JSONPath;
  items: string[];
}

function listEdits(text: string, root: Node, { at: path, items }: Addition): Edit[] {
  if (items.length === 0) return [];
  const quoted = items.map((item) => JSON.stringify(item));
  const node = findNodeAtLocation(root, path);
  if (node?.type === 'array') return appendMembers(text, node, quoted);

  const present = node?.type === 'string' ? [text.slice(node.offset, endOf(node))] : [];
  const list = `[${[...present, ...quoted].join(', ')}]`;
  if (node) return [{ offset: node.offset, length: node.length, content: list }];
  const owner = findNodeAtLocation(root, path.slice(0, -1))!;
  return appendMembers(text, owner, [`${JSON.stringify(path.at(-1))}: ${list}`]);
}

/** A JSON text with strings added to lists. A missing key or null becomes a list, and so does a string. */
export function appendToLists(text: string, additions: Addition[]): string {
  const root = parseTree(text, [], { allowTrailingComma: true })!;
  return applyEdits(
    text,
    additions.flatMap((addition) => listEdits(text, root, addition)),
  );
}

/** A JSON text with members added to the object or list at `path`. One that is empty gets a line for each. */
export function appendMembersAt(text: string, path: JSONPath, members: string[]): string {
  const node = findNodeAtLocation(parseTree(text, [], { allowTrailingComma: true })!, path)!;
  if (node.children?.length) return applyEdits(text, appendMembers(text, node, members));
  const lineBreak = text.includes('\r\n') ? '\r\n' : '\n';
  const lead = (node.parent && lineLeadOf(text, node.parent)) ?? lineBreak;
  const step = lead.replace(/[\r\n]/g, '') || '  ';
  const inside = node.type === 'null' ? '' : text.slice(node.offset + 1, endOf(node) - 1).trimEnd();
  const lines = inside + members.map((member) => lead + step + member).join(',') + lead;
  const content = node.type === 'object' ? `{${lines}}` : `[${lines}]`;
  return applyEdits(text, [{ offset: node.offset, length: node.length, content }]);
}

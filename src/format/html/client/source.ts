/** Where the page gets its data: from the blocks of its own file, or from the review server. */
import {
  type Detail,
  type Pictures,
  REPORT_BLOCK,
  type ReportData,
  type ReviewRequest,
  type ReviewState,
  TOKEN_HEADER,
  detailBlock,
  picturesBlock,
} from '../model.js';

async function readBlock<Value>(id: string): Promise<Value | undefined> {
  const block = document.getElementById(id) as HTMLScriptElement | null;
  if (!block) return undefined;
  if (block.type === 'application/json') return JSON.parse(block.text) as Value;
  const packed = Uint8Array.from(atob(block.text), (character) => character.charCodeAt(0));
  const json = new Blob([packed]).stream().pipeThrough(new DecompressionStream('gzip'));
  return (await new Response(json).json()) as Value;
}

/** Undefined on a served page. */
export function reportInFile(): Promise<ReportData | undefined> {
  return readBlock(REPORT_BLOCK);
}

/** Undefined where the file had no room. */
export async function detailInFile(entry: number): Promise<Detail | undefined> {
  const detail = await readBlock<Detail>(detailBlock(entry));
  return detail && { ...detail, pictures: await readBlock<Pictures>(picturesBlock(entry)) };
}

async function ask<Value>(path: string, request?: ReviewRequest): Promise<Value> {
  const headers = { [TOKEN_HEADER]: new URLSearchParams(location.search).get('token') ?? '' };
  const write = request && { method: 'POST', body: JSON.stringify(request) };
  const response = await fetch(path, { headers, ...write }).catch(() => {
    throw new Error('The review server does not answer. Start it again with npx render-loop review --web.');
  });
  if (!response.ok) throw new Error(await response.text());
  return (await response.json()) as Value;
}

export const server = {
  state: (): Promise<ReviewState> => ask('/state'),
  detail: (version: string, entry: number): Promise<Detail> => ask(`/detail?version=${version}&entry=${entry}`),
  answer: (request: ReviewRequest): Promise<ReviewState> => ask('/answer', request),
};

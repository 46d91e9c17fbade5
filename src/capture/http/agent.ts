import type { Agent, ClientRequest } from 'node:http';

/** What Chromium takes. Node's own limit of 16 kB is passed by a long security policy or a few large cookies. */
export const MAX_HEADER_BYTES: number = 256 * 1024;

interface RequestingAgent extends Agent {
  addRequest(request: ClientRequest, options: object): void;
}

/** Node's global agent, with room for large headers. node-fetch passes no option for that on, but it does an agent. */
export async function agentFor({ protocol }: URL): Promise<Agent> {
  const { default: client } = await (protocol === 'https:' ? import('node:https') : import('node:http'));
  const shared = client.globalAgent as RequestingAgent;
  const agent = Object.create(shared) as RequestingAgent;
  agent.addRequest = (request, options) =>
    shared.addRequest(Object.assign(request, { maxHeaderSize: MAX_HEADER_BYTES }), options);
  return agent;
}

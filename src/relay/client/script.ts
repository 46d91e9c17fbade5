// The entry of the one-script-tag build: it connects to the relay that served it.
import { connectRelay } from './connect.js';
import type { ClientOptions } from './options.js';
import { pageState, parentHasClient } from './page-state.js';

const script = document.currentScript;
if (!(script instanceof HTMLScriptElement)) {
  throw new Error('render-loop: load the relay client with a plain script tag, without type="module".');
}
const defaults: ClientOptions = { url: script.src, selector: script.dataset.selector, waitFor: script.dataset.waitFor };
const connect = (options?: ClientOptions): (() => void) => connectRelay({ ...defaults, ...options });

Object.assign(window, { renderLoop: { connectRelay: connect } });
pageState().scripts.push(script);
if (!pageState().disconnect && !parentHasClient()) connect();

/** Elements that a tool adds to a page: debug bars, their stylesheets, and the announcers of routers. */
import type { Sign } from './evidence.js';

/** A page may use any of these ids and classes for a part of its own, so each needs one more sign. */
export interface ToolRule {
  producer: string;
  /** Separated by spaces. */
  ids?: string;
  classes?: string;
  /** Matches `name=value` of another attribute, on the element or just below it. */
  mark?: RegExp;
  /** The tool's script appends a `div` to the body, and no template could have this name by chance. */
  appended?: true;
  /** For an empty host, which only the page's scripts tell from any other element. */
  sign?: Sign;
  /** A custom element, which only its producer defines. */
  tag?: string;
  stylesheet?: string;
}

export const TOOL_RULES: ToolRule[] = [
  {
    producer: 'PHP Debug Bar',
    ids: 'phpdebugbar',
    classes: 'phpdebugbar phpdebugbar-openhandler phpdebugbar-openhandler-overlay',
    mark: /^class=phpdebugbar-/,
    appended: true,
    stylesheet: '/_debugbar/assets',
  },
  {
    producer: 'Symfony toolbar',
    classes: 'sf-toolbar sf-minitoolbar',
    mark: /^id=sf(?:wdt|MiniToolbar-)[\da-f]{6}$/,
    stylesheet: '/_wdt/styles',
  },
  {
    producer: 'Django Debug Toolbar',
    ids: 'djDebug djDebugRoot',
    mark: /^(?:class=djdt-|id=djDebugToolbar|data-(?:store-id|render-panel-url)=)/,
    stylesheet: '/debug_toolbar/css/',
  },
  {
    producer: 'Flask and Pyramid toolbars',
    ids: 'flDebug pDebug',
    mark: /^id=(?:fl|p)DebugToolbar/,
    stylesheet: '/_debug_toolbar/static/',
  },
  {
    producer: 'CodeIgniter toolbar',
    ids: 'debug-icon debug-bar toolbarContainer',
    mark: /^(?:class=(?:debug-bar-ndisplay|ci-label)|id=(?:debug-icon-link|toolbar-position)$)/,
  },
  { producer: 'Yii toolbar', ids: 'yii-debug-toolbar', mark: /^(?:data-url=.*debug|class=yii-debug-toolbar)/ },
  { producer: 'Tracy', ids: 'tracy-debug tracy-debug-bar', mark: /^(?:class=tracy-(?:row|panel)|id=tracy-debug-logo)/ },
  {
    producer: 'Query Monitor',
    ids: 'query-monitor query-monitor-main',
    mark: /^(?:id|class)=qm-/,
    stylesheet: '/plugins/query-monitor/assets/',
  },
  { producer: 'Query Monitor hosts', ids: 'query-monitor-container wp-admin-bar-query-monitor', sign: 'queryMonitor' },
  { producer: 'MediaWiki toolbar', ids: 'mw-debug-toolbar', mark: /^class=mw-debug/ },
  { producer: 'CakePHP DebugKit', ids: '__debug_kit_toolbar', mark: /^data-url=/ },
  {
    producer: 'MiniProfiler',
    classes: 'mp-results profiler-results',
    mark: /^class=(?:mp|profiler)-(?:result|button)(?: |$)/,
    stylesheet: '/mini-profiler-resources/',
  },
  {
    producer: 'TanStack Query Devtools',
    classes: 'tsqd-parent-container',
    mark: /^class=.*tsqd-(?:open-btn|transitions)/,
  },
  {
    producer: 'Devtools of Next.js, Nuxt and Vue',
    ids: '__next-build-watcher nuxt-devtools-container __vue-devtools-container__',
    appended: true,
  },
  { producer: 'Astro toolbar', tag: 'astro-dev-toolbar' },
  { producer: 'Next.js route announcer', tag: 'next-route-announcer' },
  { producer: 'SvelteKit route announcer', ids: 'svelte-announcer', mark: /^aria-live=assertive$/ },
];

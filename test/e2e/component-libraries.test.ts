import { expect, test } from 'vitest';
import { BROWSER, pluginConfig } from '../support/browser-project.ts';
import { Consumer } from '../support/consumer.ts';

const says = (text) => expect.stringContaining(text);
const COMPONENTS = `
  import { createElement as h } from 'react';
  import { createPortal } from 'react-dom';
  export const cart = (count, title = 'Cart') => h('div', null, h('h1', null, title), h('p', { role: 'status' }, count));
  export const dialog = () => createPortal(h('div', { role: 'dialog' }, 'Sure?'), document.body);`;

/** The same tests for both renderers. Testing Library cleans nothing up here, since Vitest's globals are off. */
const reactTests = (library) => `
  import { expect, test } from 'vitest';
  import { render } from '${library}';
  import { cart, dialog } from './components.js';
  test('result', async () => expect(await render(cart(1))).toMatchGolden());
  test('container', async () => expect((await render(cart(1))).container).toMatchGolden());
  test.for([['scope', 'Cart'], ['leak', 'Bag']])('%s', async ([, title]) => {
    const view = await render(cart(1));
    const before = view.asFragment();
    await view.rerender(cart(2, title));
    await expect(view.container).toChangeOnlyWithin(view.container.querySelector('p'), { before, mustChange: true });
    await expect(view).toChangeOnlyWithin('[role=status]', { before });
  });
  test('portal', async () => expect(await render(dialog())).toMatchGolden());
  test('empty container', async () => expect((await render(dialog())).container).toMatchGolden());`;

test.for([
  ['@testing-library/react', "environment: 'jsdom'", ''],
  ['vitest-browser-react', `browser: ${BROWSER}`, '@chromium/'],
])('%s', async ([library, settings, folder]) => {
  const app = new Consumer('vitest-4-browser', {
    'vitest.config.mjs': pluginConfig(settings),
    'components.js': COMPONENTS,
    'a.test.js': reactTests(library),
  });
  expect((await app.results()).tests).toEqual({
    result: 'passed',
    container: 'passed',
    scope: 'passed',
    leak: says('"Cart" → "Bag"'),
    portal: 'passed',
    'empty container': says('Pass baseElement'),
  });
  const golden = (name) => app.read(`golden/a.test.js/${folder}${name}.html`).replace(/^.*\n|\n */g, '');
  const cart = '<div><h1>Cart</h1><p role="status">1</p></div>';
  expect(['result', 'container', 'portal'].map(golden)).toEqual([
    cart,
    `<div>${cart}</div>`,
    '<div role="dialog">Sure?</div>',
  ]);
});

test('Vue Test Utils', async () => {
  const app = new Consumer('vitest-4-browser', {
    'vitest.config.mjs': pluginConfig("environment: 'jsdom'"),
    'a.test.js': `
      import { mount } from '@vue/test-utils';
      import { freezePage } from 'render-loop';
      import { expect, test } from 'vitest';
      const cart = () => mount({ props: ['n'], template: '<h1>Cart</h1><p>{{ n }}</p><p>Free</p>' }, { props: { n: 1 } });
      test('roots', () => expect(cart()).toMatchGolden());
      test('list', () => expect(cart().findAll('p')).toMatchGolden());
      test.for([['scope', 'p'], ['leak', 'h1']])('%s', async ([, selector]) => {
        const wrapper = cart();
        const before = await freezePage(wrapper);
        await wrapper.setProps({ n: 2 });
        expect(wrapper).toChangeOnlyWithin(wrapper.find(selector), { before, mustChange: true });
      });
      test('not found', () => expect(cart().find('nav')).toMatchGolden());
      test('teleport', () => expect(mount({ template: '<Teleport to="body"><p>Sure?</p></Teleport>' })).toMatchGolden());`,
  });
  expect((await app.results()).tests).toEqual({
    roots: 'passed',
    list: 'passed',
    scope: 'passed',
    leak: says('"1" → "2"'),
    'not found': says('`find` matched nothing'),
    teleport: says('Pass document.body'),
  });
  expect(app.read('golden/a.test.js/roots.html')).toMatch(/-->\n<h1>Cart<\/h1>\n<p>1<\/p>\n<p>Free<\/p>\n$/);
  expect(app.read('golden/a.test.js/list.html')).toMatch(/-->\n<p>1<\/p>\n<p>Free<\/p>\n$/);
});

// The real Testing Library and Vue Test Utils are in test/e2e/component-libraries.test.ts.
import fc from 'fast-check';
import { Window } from 'happy-dom';
import { JSDOM } from 'jsdom';
import { describe, expect, test } from 'vitest';
import { freezePage, normalize } from '../../src/index.ts';
import { FakeRunner } from '../support/fake-runner.ts';
import { Folder } from '../support/folder.ts';

const CART = '<h1>Cart</h1><ul><li>Tea <b>$5</b></li><li>Milk <b>$2</b></li></ul><p class="total">$7</p>';
const run = (body, app = new Folder()) => new FakeRunner(app).test('t', body);

describe.for([
  ['jsdom', () => new JSDOM().window.document],
  ['happy-dom', () => new Window().document],
])('%s', ([, newDocument]) => {
  function render(markup, document = newDocument()) {
    const container = document.body.appendChild(document.createElement('div'));
    container.innerHTML = markup;
    container.__reactContainer$x = {};
    const asFragment = () => document.createRange().createContextualFragment(container.innerHTML);
    const find = (selector) => container.querySelector(selector);
    return { container, baseElement: document.body, asFragment, find, document };
  }
  const portal = ({ baseElement }, markup) => baseElement.insertAdjacentHTML('beforeend', markup);

  test('a render result is its content and its portals, without earlier renders', () => {
    const earlier = render('<p>Earlier</p>');
    const result = render('<button>Open</button>', earlier.document);
    expect(normalize(result)).toBe('<button>Open</button>\n');
    portal(result, '<div role="dialog">Sure?</div>');
    expect(normalize(result)).toBe(normalize('<button>Open</button><div role="dialog">Sure?</div>'));
  });

  test('lists are their elements, and a form or a select is no list', async () => {
    const { container, find } = render(`${CART}<select><option>A</option></select>`);
    const items = container.querySelectorAll('li');
    for (const list of [items, [...items], find('ul').children])
      expect(normalize(list)).toBe(normalize('<li>Tea <b>$5</b></li><li>Milk <b>$2</b></li>'));
    expect(normalize([find('select')])).toContain('<select>');
    expect(await run((check) => check([]).toMatchGolden())).toContain('The list of elements is empty');
    expect(await run((check) => check([items[0], null]).toMatchGolden())).toContain('more than elements');
  });

  test.for(['asFragment', 'innerHTML', 'outerHTML', 'freezePage'])('a container against %s', async (way) => {
    const { container, asFragment, find } = render(CART);
    const before = { asFragment: asFragment(), freezePage: await freezePage(container) }[way] ?? container[way];
    const scoped = () => run((check) => check(container).toChangeOnlyWithin('.total', { before, mustChange: true }));
    find('.total').textContent = '$8';
    expect(await scoped()).toBe('passed');
    find('h1').textContent = 'Bag';
    expect(await scoped()).toContain('"Cart" → "Bag"');
  });

  test('a wrapper that the component gains or loses is a leak', async () => {
    const result = render(CART);
    const before = result.asFragment();
    result.container.innerHTML = `<div>${CART}</div>`;
    for (const received of [result, result.container, result.container.firstChild])
      expect(await run((check) => check(received).toChangeOnlyWithin('.total', { before }))).toContain('outside');
  });

  test('what asFragment() does not copy is compared, with a hint', async () => {
    const result = render(`${CART}<input type="checkbox">`);
    const before = result.asFragment();
    result.find('input').checked = true;
    expect(await run((check) => check(result).toChangeOnlyWithin('.total', { before }))).toMatch(
      /checked[^]*Hint: asFragment\(\) copies no portal/,
    );
  });

  test('a live node on both sides is refused, and two renders are compared', async () => {
    const first = render(CART);
    for (const before of [first.container, first.baseElement, [...first.container.children]])
      expect(await run((check) => check(first).toChangeOnlyWithin('b', { before }))).toContain('the same live page');
    const second = render(CART.replace('$7', '$9'), first.document);
    const scoped = (scope) => run((check) => check(second).toChangeOnlyWithin(scope, { before: first }));
    expect(await scoped('.total')).toBe('passed');
    expect(await scoped('h1')).toContain('"$7" → "$9"');
  });

  test('an empty container is refused only while the document shows something else', async () => {
    const result = render('<!-- nothing -->', render('<p>Earlier</p>').document);
    portal(result, '<div id="portal-host"></div>');
    expect(await run((check) => check(result.container).toMatchGolden())).toBe('passed');
    portal(result, '<div role="dialog"><h2>Sure?</h2></div>');
    const app = new Folder();
    for (const body of [
      (check) => check(result.container).toMatchGolden(),
      (check) => check(result.container).toChangeOnlyWithin('div'),
    ]) {
      expect(await run(body, app)).toBe(
        'The container is empty while the document has content elsewhere, as when a dialog is rendered in a portal. ' +
          'Pass baseElement or the render result itself, or set allowBlank: true if nothing is meant to be there.',
      );
    }
    expect(app.has('golden')).toBe(false);
    const list = render('<h1>Cart</h1><ul></ul>').find('ul');
    expect(await run((check) => check(list).toMatchGolden())).toBe('passed');
  });

  test('an element as a scope may change, appear or go, and its twin may not', async () => {
    const result = render(CART);
    const before = result.asFragment();
    const [tea, milk] = result.container.querySelectorAll('b');
    const scoped = (scope, options) =>
      run((check) => check(result).toChangeOnlyWithin(scope, { before, mustChange: true, ...options }));
    tea.textContent = '$6';
    expect(await scoped(tea)).toBe('passed');
    expect(await scoped(milk)).toMatch(/^The page changed outside b "\$2":\n.*"\$5" → "\$6"/);
    milk.parentElement.remove();
    expect(await scoped(tea)).toContain('Milk');
    expect(await scoped([tea, milk.parentElement])).toBe('passed');
    const alert = result.find('h1').insertAdjacentElement('afterend', result.document.createElement('p'));
    expect(await scoped(['ul', alert])).toBe('passed');
    expect(await scoped('ul', { allow: [alert] })).toBe('passed');
    expect(await scoped(['ul', alert, render(CART).find('h1')])).toContain('matched no element: h1 "Cart"');
    expect(await run((check) => check(CART).toChangeOnlyWithin(tea, { before }))).toContain('only in the live page');
  });

  test('an element as a scope against a golden, which holds no mark of it', async () => {
    const app = new Folder();
    const result = render(CART);
    const body = (check) => check(result).toChangeOnlyWithin(result.find('b'));
    expect(await run(body, app)).toBe('passed');
    expect(app.read('golden/a.test.js/t.html')).toBe(`<!-- render-loop golden v2 -->\n${normalize(CART)}`);
    result.find('b').textContent = '$6';
    expect(await run(body, app)).toBe('passed');
    result.find('li + li b').textContent = '$3';
    expect(await run(body, app)).toContain('"$2" → "$3"');
  });

  test('among rows that look alike, a scope passes exactly when its own row is the one that changed', async () => {
    const app = new Folder();
    const document = newDocument();
    const rows = fc.array(fc.nat(2), { minLength: 2, maxLength: 6 });
    const property = fc.asyncProperty(
      rows,
      fc.nat(),
      fc.nat(),
      fc.integer({ min: 1, max: 2 }),
      async (values, a, b, by) => {
        const result = render(values.map((value) => `<p>${value}</p>`).join(''), document);
        const before = result.asFragment();
        const [changed, scope] = [a, b].map((index) => result.container.children[index % values.length]);
        changed.textContent = String((Number(changed.textContent) + by) % 3);
        const answer = await run((check) => check(result).toChangeOnlyWithin(scope, { before }), app);
        expect(answer === 'passed').toBe(changed === scope);
      },
    );
    await fc.assert(property, { seed: 16, numRuns: 300 });
  });

  test('an element has no screenshot here', async () => {
    expect(await run((check) => check(render(CART)).toMatchGoldenScreenshot())).toContain('Vitest browser mode');
  });
});

test.for(
  'animations caret maskColor maxDiffPixels maxDiffPixelRatio omitBackground scale signal style stylePath'.split(' '),
)('the option %s of toHaveScreenshot is answered with what takes its place', async (key) => {
  expect(await run((check) => check(new Uint8Array()).toMatchGoldenScreenshot({ [key]: 1 }))).toMatch(
    new RegExp(
      `^Bad options for toMatchGoldenScreenshot: it has no "${key}"\\. (Use|Leave it out|For|To|Screenshots) ?`,
    ),
  );
});

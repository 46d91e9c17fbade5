// Random pages for property tests.
import fc from 'fast-check';

export const SEEDED = { seed: 20_261_225, numRuns: Number(process.env.PROPERTY_RUNS ?? 150) };

const word = fc.constantFrom(
  'tea',
  'Oak chair',
  '12.50',
  'é',
  '&amp;',
  '&lt;b&gt;',
  'a&nbsp;b',
  'Done.',
  'x'.repeat(45),
);
const gap = fc.constantFrom('', '', ' ', '\n  ');
const text = fc.array(fc.tuple(gap, word, gap), { minLength: 1, maxLength: 5 }).map((parts) => parts.flat().join(''));
const attributes = fc
  .subarray(
    [
      ' class="b a"',
      ' title="x &quot;y&quot;\n z"',
      ' hidden',
      ` data-long="${'v '.repeat(45)}"`,
      ' id=":r7:"',
      ' lang="en"',
    ],
    { maxLength: 3 },
  )
  .map((list) => list.join(''));
const many = (item) => fc.array(item, { maxLength: 4 }).map((list) => list.join(''));
const wrap = (names, content) =>
  fc
    .tuple(fc.constantFrom(...names), attributes, content)
    .map(([name, own, inner]) => `<${name}${own}>${String(inner)}</${name}>`);

/** Stands wherever a template may put indentation with no effect: at the edges of blocks. */
export const EDGE = '\ue000';
const edged = (item) => item.map((markup) => EDGE + markup + EDGE);
const depth = { maxDepth: 3, depthIdentifier: 'page' };

const { blocks } = fc.letrec((tie) => ({
  inline: fc.oneof(
    depth,
    text,
    fc.constantFrom(
      '<br>',
      '<img src="a.png">',
      '<input type="hidden" name="n">',
      '<!-- c -->',
      '<script>1<2</script>',
      '<textarea>\n\n a \n</textarea>',
      '<select><option>a<option>b</select>',
      '<svg viewBox="0 0 1 1"><path d="M0 0"/></svg>',
    ),
    wrap(['b', 'span', 'em', 'q', 'x-tag', 'label'], many(tie('inline'))),
    wrap(['span'], text).map((markup) => markup.replace('<span', '<span style="white-space: pre-line"')),
  ),
  block: edged(
    fc.oneof(
      depth,
      wrap(['p', 'h2'], edged(many(tie('inline')))),
      wrap(['pre'], many(tie('inline'))),
      wrap(['div', 'section'], edged(many(fc.oneof(tie('block'), tie('inline'))))),
      wrap(['ul'], many(edged(wrap(['li'], edged(many(tie('inline'))))))),
      wrap(['table'], many(edged(wrap(['tr'], many(edged(wrap(['td'], edged(many(tie('inline')))))))))),
      wrap(['div'], wrap(['a'], tie('block'))).filter((markup) => markup.split('<a').length === 2),
    ),
  ),
  blocks: many(tie('block')),
}));

/** A whole page with EDGE marks in it. */
export const markedPage = blocks.map((body) => `<!doctype html><title>Shop</title><h1>Shop</h1>${body}`);
export const page = markedPage.map((markup) => markup.replaceAll(EDGE, ''));

/** Tags in any order, as the worst templates emit them. */
export const soup = fc
  .array(
    fc.oneof(
      text,
      fc
        .tuple(
          fc.constantFrom('', '', '/'),
          fc.constantFrom(
            ...'p div b i a li ul table tr td form select option optgroup pre h2 span button hr br img input svg template textarea'.split(
              ' ',
            ),
          ),
        )
        .map(([slash, name]) => `<${slash}${name}>`),
    ),
    { maxLength: 25, size: 'max' },
  )
  .map((parts) => `<!doctype html><h1>Shop</h1>${parts.join('')}`);

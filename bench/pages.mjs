// Pages of about 10 KB to 5 MB: made up like a shop's, or the nearest in size from a folder of real ones.
import { readFileSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';

export const SIZES = { '10 KB': 10_000, '50 KB': 50_000, '500 KB': 500_000, '5 MB': 5_000_000 };
const WORDS = 'solid oak frame with hand oiled finish ships within two days and returns are free for thirty more'.split(
  ' ',
);

function sentence(seed, length) {
  return `${Array.from({ length }, (_, index) => WORDS[(seed * 7 + index * index) % WORDS.length]).join(' ')}.`;
}

function product(id) {
  return `
      <article class="card product" id="product-${id}" data-sku="SKU-${id}">
        <a href="/products/${id}?ref=catalog&amp;page=${id % 9}"><img src="/media/${id}.jpg" alt="Product ${id}" width="200" height="150"></a>
        <h2 class="card-title">Product ${id}</h2>
        <p>${sentence(id, 24)} <strong>${sentence(id + 1, 4)}</strong> ${sentence(id + 2, 12)}</p>
        <table class="specs">
          <tr><th>Weight</th><td>${id % 40} kg</td></tr>
          <tr><th>Price</th><td class="price">&euro;${(id * 37) % 2000}.00</td></tr>
        </table>
        <form method="post" action="/cart">
          <input type="hidden" name="csrf_token" value="6749795bc0f572c8f943f60d9f74bc3e">
          <button class="btn btn-primary" name="sku" value="${id}">Add to cart</button>
        </form>
      </article>`;
}

/** Each page of the catalog has its own products. */
export function madeUpPage(size, number = 0) {
  let products = '';
  for (let id = number * 10_000 + 1; products.length < size - 500; id++) products += product(id);
  return `<!doctype html>
<html lang="en">
  <head><meta charset="utf-8"><title>Catalog</title><link rel="stylesheet" href="/assets/app-BxK3a9Zq.css"></head>
  <body>
    <nav><a href="/">Home</a> <a href="/cart">Cart</a></nav>
    <main>${products}
    </main>
    <script>window.started = Date.now();</script>
  </body>
</html>`;
}

/** A page less than half the size has its body repeated. */
function realPage(folder, size, number) {
  const files = readdirSync(folder, { recursive: true }).filter((name) => name.endsWith('.html'));
  const distance = (name) => Math.abs(statSync(join(folder, name)).size - size);
  const nearest = files.sort((a, b) => distance(a) - distance(b))[number % files.length];
  if (!nearest) throw new Error(`${folder} holds no .html file.`);
  const page = readFileSync(join(folder, nearest), 'utf8');
  const times = Math.max(1, Math.round(size / page.length));
  return page.replace(/(?<=<body[^>]*>)[^]*(?=<\/body>)/, (body) => body.repeat(times));
}

/** `number` picks among different pages of about that size. */
export function pageOf(size, folder, number = 0) {
  return folder ? realPage(folder, size, number) : madeUpPage(size, number);
}

/** The page with one word of text changed, near its middle. */
export function withOneWordChanged(page) {
  const word = /(?<=>[^<>&{}]*)\b[a-z]{4,}\b(?=[^<>{}]*<\/(?!script|style))/g;
  word.lastIndex = page.length >> 1;
  const { index, 0: found } = word.exec(page);
  return `${page.slice(0, index)}changed${page.slice(index + found.length)}`;
}

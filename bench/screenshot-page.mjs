/** A shop with seven elements for each product. */
export function catalog(products) {
  const cards = Array.from(
    { length: products },
    (_, n) => `<article>
      <div style="background: linear-gradient(${n * 23}deg, hsl(${n * 37} 55% 70%), hsl(${n * 61} 45% 55%))"></div>
      <h2>Bag no. ${n + 1}</h2><p>Hand made, with ${2 + (n % 5)} pockets and a lifetime guarantee.</p>
      <p><b>$${1295 + n * 17}.00</b></p><button>Add to cart</button></article>`,
  );
  return `<!doctype html><style>
    body { font: 15px/1.5 sans-serif; margin: 32px }
    main { display: grid; grid-template-columns: repeat(auto-fill, minmax(280px, 1fr)); gap: 20px }
    article { border: 1px solid #ddd; border-radius: 8px; padding: 14px } div { height: 150px }
    button { background: #2563eb; color: #fff; border: 0; border-radius: 6px; padding: 10px 14px }
  </style><h1>Bags and luggage</h1><main>${cards.join('')}</main>`;
}

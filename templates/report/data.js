"use strict";
// Opens the compressed blocks that longgen/reporting/page_data.py wrote.

const DATA = JSON.parse(document.getElementById("data").textContent);
const openBlocks = new Map();

async function unpack(block) {
  const binary = atob(block), bytes = new Uint8Array(binary.length);
  for (let n = 0; n < binary.length; n++) bytes[n] = binary.charCodeAt(n);
  return new Response(new Response(bytes).body.pipeThrough(new DecompressionStream("deflate"))).json();
}

// Returns a row as longgen/reporting/shown_rows.py describes it, with its id, task and length from the index.
async function loadRow(index, number) {
  const block = Math.floor(number / DATA.blockRows);
  if (!openBlocks.has(block)) openBlocks.set(block, unpack(DATA.blocks[block]));
  const row = (await openBlocks.get(block))[number % DATA.blockRows];
  const [id, task, length] = index.rows[number];
  const pieces = row.pieces.map(([size, text, kind, role, marked, shown]) => ({ size, text, kind, role, marked, shown }));
  return { ...row, id, task, length, pieces, folded: DATA.folded[number] };
}

// Fills in the text of the pieces that are stored apart.
async function loadFolded(row) {
  const texts = await unpack(row.folded);
  row.pieces.filter((piece) => piece.text === null).forEach((piece, n) => (piece.text = texts[n]));
}

// Lays out users' text. It only ever goes into text nodes, so it cannot become markup.

const RIGHT_TO_LEFT = /[\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Syriac}\p{sc=Thaana}\p{sc=Nko}]/u;
const count = (number) => number.toLocaleString("en");
const plural = (number, one, many = `${one}s`) => `${count(number)} ${number === 1 ? one : many}`;

function make(tag, className, ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  for (const child of children.flat()) if (child) element.append(child);
  return element;
}

// Goes by the first letter, as a browser does, or else by most of them, since an Arabic line may open with a name.
function direction(text) {
  const letters = text.slice(0, 2000).match(/\p{L}/gu) ?? [], own = letters.filter((letter) => RIGHT_TO_LEFT.test(letter));
  if (!letters.length) return "";
  return own[0] === letters[0] || 2 * own.length > letters.length ? "rtl" : "ltr";
}

// Returns one element for each line of some parts, with its own direction. A part has `text`, and may have a `tag`
// and a `className`. A part that is already an element stands between two lines.
function lines(parts) {
  const made = [];
  let line = null;
  for (const part of parts) {
    if (part instanceof Element) {
      made.push(part);
      line = null;
      continue;
    }
    for (const text of part.text.match(/[^\n]*\n|[^\n]+/g) ?? []) {
      if (!line) made.push((line = make("div", "line")));
      if (part.tag && line.lastChild?.className === part.className) line.lastChild.append(text);
      else line.append(part.tag ? make(part.tag, part.className, text) : text);
      if (text.endsWith("\n")) line = null;
    }
  }
  let last = "";
  for (const own of made.filter((element) => element.className === "line")) {
    last = direction(own.textContent) || last;
    if (last) own.dir = last;
  }
  return made;
}

const textBox = (className, text) => make("div", `text ${className}`, lines([{ text }]));

// Returns a prompt with the pieces that some views show. The rest is folded. `evidence` and `given` list the views.
function promptBox(row, evidence, given, others = []) {
  const views = [...evidence, ...given, ...others], opened = new Set();
  const box = make("div", "text prompt");
  const within = (own, wanted) => own.some((view) => wanted.includes(view));

  function partsOf(piece) {
    const marks = [within(piece.marked, evidence) && "evidence", within(piece.marked, given) && "given"].filter(Boolean);
    const tag = marks.length ? "mark" : piece.kind === "header" ? "span" : "";
    const className = [...marks, ...(piece.kind === "header" ? ["header"] : [])].join(" ");
    return [...(piece.role ? [make("div", "role", piece.role)] : []), { text: piece.text, tag, className }];
  }

  function fold(pieces) {
    const size = pieces.reduce((sum, piece) => sum + piece.size, 0), held = pieces.every((piece) => piece.text !== null);
    if (held && size < DATA.smallestFold) return pieces.flatMap(partsOf);
    const more = pieces.some((piece) => within(piece.marked, evidence)) ? ", with more evidence" : "";
    const label = plural(size, "character") + more;
    if (!held && !row.folded) return [make("div", "fold", `${label}, not in this page`)];
    const button = make("button", "fold", `Show ${label}`);
    button.addEventListener("click", async () => {
      if (!held) await loadFolded(row);
      for (const piece of pieces) opened.add(piece);
      draw();
    });
    return [button];
  }

  function draw() {
    const parts = [], top = box.scrollTop, drawn = new DocumentFragment();
    let hidden = [];
    for (const piece of [...row.pieces, null]) {
      if (piece && !opened.has(piece) && !within(piece.shown, views)) {
        hidden.push(piece);
        continue;
      }
      if (hidden.length) parts.push(fold(hidden));
      if (piece) parts.push(partsOf(piece));
      hidden = [];
    }
    for (const line of lines(parts.flat())) drawn.append(line);
    box.replaceChildren(drawn);
    box.scrollTop = top;
  }

  draw();
  return box;
}

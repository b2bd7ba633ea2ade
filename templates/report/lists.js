// Keeps the menus, the lists and the address in step. The browser's history holds the menus' values.

const PAGE_LINES = 25;
const controls = Object.fromEntries([...document.querySelectorAll("select, input")].map((own) => [own.name, own]));
const chosen = () => Object.fromEntries(Object.values(controls).map((own) => [own.name, own.value]));
const DEFAULTS = chosen();
const loading = unpack(DATA.index);

// Fills a list, unless it already shows `key` or is asked for another in the meantime.
async function fillList(list, key, drawLines) {
  if (!list || list.dataset.key === key) return;
  list.dataset.key = key;
  list.ariaBusy = "true";
  const drawn = await drawLines(await loading);
  if (list.dataset.key !== key) return;
  list.replaceChildren(...drawn);
  list.ariaBusy = "false";
}

async function replyLines(index) {
  const { model, task, length, status, id, page } = chosen(), names = Object.keys(index.outcomes);
  const bit = (name) => 1 << names.indexOf(name);
  const wanted = status === "" ? ~0 : status === "mistakes" ? ~bit("right") : bit(status);
  const among = index.entries.filter(([own, number]) => {
    const row = index.rows[number];
    return (model === "" || own === Number(model)) && (!task || row[1] === task) && (!length || row[2] === length)
      && row[0].includes(id.trim());
  });
  const found = among.filter((entry) => entry[3] & wanted);
  const pages = Math.max(Math.ceil(found.length / PAGE_LINES), 1), at = Math.min(Math.max(parseInt(page) || 1, 1), pages);
  const tally = names.map((name) => [found.filter((entry) => entry[3] & wanted & bit(name)).length, index.outcomes[name]]);
  const told = tally.filter(([number]) => number).map(([number, words]) => `${words} (${count(number)})`).join(", ");
  document.getElementById("reply-count").textContent =
    `${count(found.length)} of ${plural(among.length, "answer")}${told && `: ${told}`}${pages > 1 ? `. ${count(pages)} pages.` : "."}`;
  Object.assign(controls.page, { value: at, max: pages });
  document.getElementById("previous").disabled = at === 1;
  document.getElementById("next").disabled = at === pages;
  const shown = found.slice((at - 1) * PAGE_LINES, at * PAGE_LINES);
  return Promise.all(shown.map(async ([own, number, part], n) => {
    return replyLine(index, await loadRow(index, number), own, part, (name) => wanted & bit(name), n === 0);
  }));
}

async function sampleLines(index) {
  const task = controls.sample.value, shown = index.samples.filter((number) => !task || index.rows[number][1] === task);
  return Promise.all(shown.map(async (number, n) => sampleLine(await loadRow(index, number), n === 0)));
}

function drawLists() {
  const { sample, ...filters } = chosen();
  fillList(document.getElementById("reply-list"), JSON.stringify(filters), replyLines);
  fillList(document.getElementById("row-list"), sample, sampleLines);
}

function choose(changes) {
  for (const [name, value] of Object.entries(changes)) controls[name].value = value;
  const values = chosen(), changed = Object.entries(values).filter(([name, value]) => value !== DEFAULTS[name]);
  history.pushState(values, "", `#${new URLSearchParams(changed)}`);
  drawLists();
}

// After Back or Forward the history has the values. A link such as #model=0&task=needle gives them itself.
function restore() {
  const linked = !history.state && location.hash.includes("=");
  const given = linked ? Object.fromEntries(new URLSearchParams(location.hash.slice(1))) : history.state ?? chosen();
  for (const control of Object.values(controls)) {
    control.value = given[control.name] ?? DEFAULTS[control.name];
    if (control.selectedIndex < 0) control.value = DEFAULTS[control.name];
  }
  history.replaceState(chosen(), "");
  drawLists();
  if (linked) document.getElementById(Object.keys(given).join() === "sample" ? "rows" : "replies")?.scrollIntoView();
}

for (const control of Object.values(controls)) {
  control.addEventListener("change", () => choose(["page", "sample"].includes(control.name) ? {} : { page: 1 }));
}
for (const [id, step] of [["previous", -1], ["next", 1]]) {
  document.getElementById(id)?.addEventListener("click", () => choose({ page: Number(controls.page.value) + step }));
}
addEventListener("popstate", restore);
addEventListener("pageshow", restore);

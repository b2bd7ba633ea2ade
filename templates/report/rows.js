// Draws one line of the list of replies or of sample rows, and what it opens to.

const percent = (value) => (value > 0 && value < 1 ? Math.min(Math.max(Math.round(100 * value), 1), 99) : 100 * value);
const labelled = (title, note, body) => make("div", "", make("h4", "", title, note && make("small", "", note)), body);

// The body is drawn when the line is first opened.
function disclosure(summary, drawBody, open) {
  const details = make("details", "", make("summary", "row", summary));
  const fill = () => details.children.length === 1 && details.append(make("div", "opened", drawBody()));
  details.firstChild.addEventListener("click", fill);
  details.addEventListener("toggle", fill);
  if ((details.open = open)) fill();
  return details;
}

function questionBox(row, part) {
  const { text, about } = row.questions[part], several = row.questions.length > 1;
  const value = (own) => (typeof own === "string" ? own : JSON.stringify(own));
  const settings = Object.entries(about).map(([name, own]) => `${name}: \u2068${value(own)}\u2069`).join(" · ");
  const title = several ? `Question ${part + 1} of ${row.questions.length}` : "Question";
  return labelled(title, settings, textBox("question", text));
}

function verdict(index, answer) {
  return answer.outcome === "partial" ? `scored ${percent(answer.score)}` : index.outcomes[answer.outcome];
}

function goldBox({ gold, aliases }) {
  return labelled("Gold", aliases.length > 0 && `also accepted: \u2068${aliases.join("; ")}\u2069`, textBox("gold", gold));
}

// `gold` stands beside the answer. Without it, the whole reply does.
function sampleBox(index, sample, part, title, gold) {
  const answer = sample.answers[part];
  const parts = Object.entries(answer.parts).map(([name, value]) => `${name} ${percent(value)}`);
  const note = [verdict(index, answer), ...parts].join(" · ");
  if (["too_long", "error", "missing"].includes(answer.outcome)) {
    const why = labelled(`${title}No reply`, note, sample.detail && textBox("detail", sample.detail));
    return make("div", "sample sides", why, gold);
  }
  const read = answer.read ? textBox(`read ${answer.outcome}`, answer.read) : make("p", "note", "None was found.");
  const reply = sample.reply ? textBox("reply", sample.reply) : make("p", "note", "It is empty.");
  const scored = labelled(`${title}Answer that the scorer read`, note, read), whole = labelled("Whole reply", "", reply);
  return make("div", "sample", make("div", "sides", scored, gold ?? whole), gold && whole);
}

// One model's samples on one question of a row. The first whose outcome is `wanted` comes before the evidence.
function replyLine(index, row, model, part, wanted, open) {
  const samples = row.runs[model], answers = samples.map((sample) => sample.answers[part]);
  const question = row.questions[part], right = answers.filter((answer) => answer.outcome === "right").length;
  const several = samples.length > 1, first = answers.findIndex((answer) => wanted(answer.outcome)), shown = answers[first];
  const box = (n, gold) => sampleBox(index, samples[n], part, several ? `Sample ${n + 1}: ` : "", gold);
  const place = [row.id, row.questions.length > 1 && `question ${part + 1}`, row.length].filter(Boolean).join(" · ");
  const short = (text) => make("bdi", "", text.length > 60 ? `${text.slice(0, 60)}…` : text);
  const summary = [
    make("b", "", row.task),
    make("small", "place", place),
    make("small", `name c${model % 8}`, index.models[model].name),
    make("span", "brief", "gold: ", short(question.gold), shown.read && [" · read: ", short(shown.read)]),
    make("span", `tag ${shown.outcome}`, several ? `${right} of ${samples.length} right` : verdict(index, shown)),
  ];
  const given = answers.map((answer) => answer.view).filter((view) => view !== null);
  const notes = [
    question.evidence ? plural(question.evidence, "piece") : "this question has none",
    `the row has ${plural(row.tokens, "token")}`,
    index.models[model].noContext && "this model was not shown the documents",
  ];
  return disclosure(summary, () => [
    questionBox(row, part),
    box(first, goldBox(question)),
    labelled("Evidence", notes.filter(Boolean).join(" · "), promptBox(row, [part], given)),
    ...samples.map((_, n) => n !== first && box(n)),
  ], open);
}

function sampleLine(row, open) {
  const marker = (depth) => Object.assign(make("i"), { style: `left:${100 * depth}%` });
  const summary = [
    make("b", "", row.task),
    make("small", "place", `${row.id} · ${plural(row.tokens, "token")}`),
    make("span", "strip", row.depths.map(marker)),
  ];
  const parts = [...row.questions.keys()];
  return disclosure(summary, () => [
    ...parts.map((part) => questionBox(row, part)),
    row.completion && labelled("Completion", "", textBox("completion", row.completion)),
    labelled(row.completion ? "Prompt" : "Text", "", promptBox(row, parts, [], [DATA.ends])),
  ], open);
}

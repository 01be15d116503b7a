// One scenario: two conversations side by side. They were aligned, and the findings placed, when the page was written.

/** The JSON texts of what is drawn for a scenario, and of its whole record. */
async function unpacked({ place: [bundle, position] }) {
  const binary = atob(find(`#bundle-${bundle}`).textContent);
  const bytes = new Uint8Array(binary.length).map((_, index) => binary.charCodeAt(index));
  const text = await new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).text();
  return text.split("\x1e").slice(position, position + 2);
}

const SDKS = ["python", "typescript"];
const LEGEND =
  "Each column is what that SDK really did. A line marked ▸ opens to its whole value, with what the other side lacks " +
  "marked. “Set aside”: the sides differ, but a normalisation or a rewrite covers it, or such lines are not compared. " +
  "“As compared”: the finding has its values after a normalisation or a rewrite, not as the SDK gave them.";

/** A pair of labelled values, with what differs between them marked. */
function contrast(sides) {
  const values = sides.map(([, value]) => element("pre", {}, value));
  markChange(...values);
  return sides.map(([name], side) => element("div", {}, element("b", {}, name), values[side]));
}

/** A difference has a value in each SDK's column. A broken check stands wholly in the column of the SDK that broke it. */
function findingBox({ says, at, path, side, gap, shifted, sides, asCompared }) {
  const words = gap ? `◐ ${says}, ${shifted ? "not as recorded, under" : "known"}` : `✗ ${says}`;
  const status = gap && link("a.id", "gaps", { at: gap }, gap);
  const box = element(
    `div.finding.${gap ? "known" : "diverged"}.${SDKS[side] ?? "in-columns"}`,
    {},
    element("p", {}, element("strong", {}, words), element("span.path", {}, path), status, asCompared && element("i", {}, "as compared")),
    element("div.sides", {}, contrast(sides)),
  );
  return withData({ at }, box);
}

function moveBox({ says, at, path, sides }) {
  const heading = element("p", {}, element("strong", {}, `Δ ${says}`), element("span.path", {}, path));
  return withData({ at }, element("div.finding.changed", {}, heading, element("div.sides", {}, contrast(sides))));
}

/** The first few, and as many more as it takes to reach the one that the address names. */
function boxes(found, draw, { at }) {
  const size = Math.max(3, found.findIndex((one) => one.at === at) + 1);
  return element("div.findings", {}, paged(found, size, draw));
}

function wholeValues(pointers, outcome) {
  const values = pointers.map((pointer, side) => pointer && valueAt(outcome(side), pointer));
  const panel = (value, side) => {
    if (!pointers[side]) return element("div");
    return jsonPanel(data.builds[side], value, pointers[1 - side] ? markingAgainst(values[1 - side]) : unmarked);
  };
  return element("div.sides.whole", {}, values.map(panel));
}

function lineRow([label, python, typescript, quiet, , setAside, whole], outcome) {
  const cells = [python, typescript].map((text, side) =>
    element(text === null ? "span.muted" : "span", { title: data.builds[side] }, text ?? "—"),
  );
  const classes = `line${quiet ? ".muted" : ""}${python === typescript ? ".alike" : ""}`;
  const name = element("b", {}, label, setAside && element("i", {}, " set aside"));
  if (!whole?.length) return element(`div.${classes}`, {}, name, cells);
  return folded([name, cells], () => wholeValues(whole, outcome), `summary.${classes}`);
}

function stepSection(step, drawn, outcome, parameters) {
  const findingsAt = (numbers) => {
    const newFirst = numbers.map((number) => drawn.findings[number]).sort((a, b) => !!a.gap - !!b.gap);
    return boxes(newFirst, findingBox, parameters);
  };
  const draw = (line) => {
    const [row, findings = []] = [lineRow(line, outcome), line[4]];
    if (!findings.length) return row;
    const known = findings.every((number) => drawn.findings[number].gap);
    return element(`div.marked.${known ? "known" : "diverged"}`, {}, row, findingsAt(findings));
  };
  const lines = step.lines.filter(([, , , quiet]) => parameters.all || !quiet);
  return element("section", {}, element("h2", {}, step.title), lines.map(draw), findingsAt(step.findings));
}

function gapCard({ node, name }) {
  const text = findAll(":scope > :is(.sides, [data-text])", node).map((part) => part.cloneNode(true));
  const title = link("a", "gaps", { at: name }, [...find("[data-title]", node).cloneNode(true).childNodes]);
  return element("div.card.told", {}, find(".labels", node).cloneNode(true), element("h3", {}, title), text);
}

function scenarioAside(scenario, drawn) {
  const part = (title, items) => items.length > 0 && [element("h2", {}, title), items];
  const paragraphs = (items, draw) => items.map((item) => element("p", {}, draw(item)));
  const copy = element("button", { type: "button" }, "Copy");
  return element(
    "div.aside",
    {},
    part("Reproduce", [element("div.command", {}, element("code", {}, drawn.command), copy)]),
    part("What to do", paragraphs([data.nextSteps[scenario.verdict]].filter(Boolean), prose)),
    part("Hint", paragraphs(drawn.looksLike, (at) => ["Looks like: ", link("a.id", "gaps", { at }, at)])),
    part("Known gaps", gaps.filter(({ name }) => drawn.gaps.includes(name)).map(gapCard)),
    part("Behaviours", paragraphs(scenario.behaviour, (at) => link("a", "matrix", { at }, prose(data.behaviours[at] ?? at)))),
    part("Rewritten before comparing", paragraphs(drawn.rewrites, (at) => link("a.id", "gaps", { at }, at))),
    part("Normalised", paragraphs(drawn.normalisations, (name) => prose(data.normalisations[name] ?? name))),
    part("Left out on both sides", paragraphs(drawn.leftOut, String)),
  );
}

function rawSections(drawn, outcome) {
  const outcomes = () => data.builds.map((build, side) => jsonPanel(build, outcome(side)));
  return element(
    "div.card.rows.raw",
    {},
    folded(["Fixture ", element("span.id.muted", {}, drawn.file)], () => jsonPanel("As it was played", drawn.fixture)),
    folded("Raw outcomes", () => element("div.sides", {}, outcomes())),
  );
}

function scenarioMain(drawn, recordText, parameters) {
  let outcomes;
  const outcome = (side) => {
    outcomes ??= parseExactly(recordText).outcomes;
    return withMessages(outcomes[SDKS[side]]);
  };
  const everything = element("input", { type: "checkbox", name: "all", checked: !!parameters.all });
  const fresh = drawn.findings.filter((finding) => !finding.gap).length;
  const since = drawn.firstSeen ? ` since ${drawn.firstSeen}` : "";
  const tally = `${countOf(fresh, "unexplained finding")}${since}, ${(drawn.findings.length - fresh).toLocaleString("en")} known`;
  const conversation = element(
    "div.card.conversation",
    {},
    element("div.line.head", {}, element("b", {}), data.builds.map((build) => element("span", {}, build))),
    drawn.steps.map((step) => stepSection(step, drawn, outcome, parameters)),
  );
  return element(
    "div",
    {},
    drawn.problems.map((problem) => element("pre.banner", {}, problem)),
    drawn.moves.length > 0 && element("div.card.moves", {}, boxes(drawn.moves, moveBox, parameters)),
    element("div.filters.spread", {}, drawn.findings.length ? tally : "No findings", element("label", {}, everything, " Show every hook event, history and state")),
    conversation,
    element("p.muted.small", {}, LEGEND),
    rawSections(drawn, outcome),
  );
}

async function showScenario(parameters) {
  const { hash } = location;
  const root = find("#view-scenario");
  const scenario = byId.get(parameters.id);
  if (!scenario) {
    root.replaceChildren();
    return false;
  }
  const [drawnText, recordText] = await unpacked(scenario);
  if (hash !== location.hash) return;
  const drawn = parseExactly(drawnText);
  root.replaceChildren(
    element("p", {}, badge(scenario.verdict), " ", element("span.id.muted", {}, scenario.id)),
    element("h1", {}, prose(scenario.title)),
    element("p.muted", {}, prose(drawn.fixture.why ?? "")),
    element("p.standings", {}, standingCells(scenario)),
    element("div.columns", {}, scenarioMain(drawn, recordText, parameters), scenarioAside(scenario, drawn)),
  );
}

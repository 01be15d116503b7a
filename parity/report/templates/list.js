
// The list of scenarios, and its filters.

const FILTERS = ["verdict", "feature", "behaviour", "gap", "cause"];
const rank = Object.keys(data.symbols);
const worstFirst = data.scenarios.toSorted((a, b) => rank.indexOf(a.verdict) - rank.indexOf(b.verdict));
for (const one of worstFirst) one.words = [one.id, one.title, one.verdict, ...one.gap].join(" ").toLowerCase();

/** What the list last showed: the order in which j and k step through scenarios. */
let listed = worstFirst;

function matching(parameters) {
  const words = (parameters.q ?? "").toLowerCase().split(/\s+/);
  const filters = FILTERS.filter((key) => parameters[key]);
  return worstFirst.filter(
    (scenario) =>
      filters.every((key) => [scenario[key]].flat().includes(parameters[key])) &&
      words.every((word) => scenario.words.includes(word)),
  );
}

function standingCells({ standings, agreement }) {
  const cell = (name, state, labels) => element(`span.${state}`, {}, element("b", {}, name), " ", labels[state]);
  return [
    cell("Python", standings[0], data.labels.standing),
    cell("TypeScript", standings[1], data.labels.standing),
    cell("Together", agreement, data.labels.agreement),
  ];
}

function scenarioRow(scenario) {
  const name = element("span", {}, scenario.title, element("span.id.muted", {}, scenario.id));
  const first = element("span.named", {}, badge(scenario.verdict), name);
  return link("a.cells", "scenario", { id: scenario.id }, first, standingCells(scenario));
}

function showList(parameters) {
  listed = matching(parameters);
  for (const select of findAll("#view-scenarios select")) select.value = parameters[select.name] ?? "";
  find("#narrowing").replaceChildren(
    ...["behaviour", "gap", "cause"]
      .filter((key) => parameters[key])
      .map((key) => link("a.badge", "scenarios", { ...parameters, [key]: "" }, `${key} ${parameters[key]} ×`)),
  );
  find("#found").textContent = `${listed.length.toLocaleString("en")} of ${countOf(worstFirst.length, "scenario")}`;
  const names = ["Scenario", ...data.builds, "Together"].map((name) => element("span", {}, name));
  find("#list").replaceChildren(
    listed.length
      ? element("div.card.matrix", {}, element("div.cells.head", { ariaHidden: "true" }, names), paged(listed, 100, scenarioRow))
      : element("p", {}, "No scenario fits. ", link("a", "scenarios", {}, "Clear the filters")),
  );
}

for (const row of findAll("#view-matrix details[data-at]")) {
  const fill = () => find("[data-scenarios]", row).append(...paged(matching({ behaviour: row.dataset.at }), 50, scenarioRow));
  row.addEventListener("toggle", fill, { once: true });
}

// Everything that a view shows follows from the address, so every view has a link.

const runTitle = document.title;

function current() {
  const [, name, query] = location.hash.match(/^#?([^?]*)\??(.*)/);
  const known = !name || document.getElementById(`view-${name}`);
  const parameters = known ? Object.fromEntries(new URLSearchParams(query)) : {};
  return { view: (known && name) || "overview", parameters, missing: known ? "" : name };
}

/** Each returns false if the address names something that this report lacks. */
const VIEWS = {
  scenarios: showScenarios,
  scenario: showScenario,
  gaps: showGaps,
  api: showNames,
  search: showSearch,
  matrix({ notable }) {
    find("[name=notable]").checked = find("#view-matrix").classList.toggle("notable", !!notable);
  },
  change({ id }) {
    for (const { node, name } of changes) node.hidden = name !== id;
    return changes.some(({ name }) => name === id);
  },
};

function showNotice(missing) {
  find("#missing").hidden = missing === undefined;
  find("#missing code").textContent = missing;
}

/** Returns the view's element, or nothing if the reader has gone on meanwhile. */
async function draw(place) {
  const { view, parameters, missing } = current();
  const { hash } = location;
  const root = find(`#view-${view}`);
  // On the way back, a view that still shows this address is left as the reader had it.
  const found = (place && root.dataset.address === hash) || (await VIEWS[view]?.(parameters, place?.shown ?? 0)) !== false;
  if (hash !== location.hash) return;
  root.dataset.address = found ? hash : "";
  for (const other of findAll(".view")) other.hidden = other !== root;
  for (const tab of findAll("nav a")) tab.ariaCurrent = [`#${view}`, `#${view}s`].includes(tab.hash) ? "page" : null;
  document.body.dataset.view = view;
  document.title = parameters.id ? `${parameters.id} · parity` : runTitle;
  showNotice(missing || (found ? undefined : `${view} ${parameters.id ?? ""}`));
  return root;
}

/** Where the reader was in each entry of the browser's history. */
const places = new Map();
let entry;

/** Returns the place, if the reader has been in this entry before. */
function enterHistory() {
  const shown = findAll(".view:not([hidden]) [data-list] > :is(a, details)").length;
  places.set(entry, { scroll: scrollY, focus: document.activeElement, shown });
  entry = history.state ?? Math.random();
  history.replaceState(entry, "");
  return places.get(entry);
}

async function arrive() {
  const place = enterHistory();
  const root = await draw(place);
  if (!root) return;
  const { view, parameters } = current();
  const heading = findAll("h1", root).find((node) => node.checkVisibility()) ?? find("#missing");
  find("#search").value = view === "search" ? (parameters.q ?? "") : "";
  if (place) {
    focusOn(root.contains(place.focus) ? place.focus : heading, { preventScroll: true });
    return scrollTo(0, place.scroll);
  }

  scrollTo(0, 0);
  const anchor = findAll("[data-at]", root).find((node) => node.dataset.at === parameters.at);
  if (parameters.at && !anchor) showNotice(parameters.at);
  if (anchor?.closest("details")) anchor.closest("details").open = true;
  // Only what is new is worth scrolling past the title for.
  const first = parameters.at ? null : (find(".finding.diverged", root) ?? find(".finding.changed", root));
  const target = anchor ?? first;
  focusOn(target?.matches("details") ? target.firstElementChild : (target ?? heading), { preventScroll: true });
  target?.scrollIntoView({ block: view === "scenario" ? "nearest" : "start" });
}

/** While the reader types or ticks, focus and scroll stay. */
async function change(view, changes) {
  const now = current();
  if (now.view === view) {
    history.replaceState(entry, "", address(view, { ...now.parameters, at: "", ...changes }));
  } else {
    history.pushState(null, "", address(view, changes));
    enterHistory();
    scrollTo(0, 0);
  }
  await draw();
  if (view === "scenario") find("[name=all]").focus({ preventScroll: true });
}

addEventListener("input", ({ target }) => {
  if (target.id === "search") change("search", { q: target.value });
  else change(current().view, { [target.name]: target.type === "checkbox" ? target.checked && "1" : target.value });
});

/** A browser may withhold its storage from a file, and the theme then lasts for one visit. */
function withStorage(use) {
  try {
    use(localStorage);
  } catch {}
}

const { style } = document.documentElement;
withStorage((storage) => (style.colorScheme = storage.getItem("parity-theme") ?? ""));
find("#theme").onclick = () => {
  const dark = style.colorScheme ? style.colorScheme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  style.colorScheme = dark ? "light" : "dark";
  withStorage((storage) => storage.setItem("parity-theme", style.colorScheme));
};

for (const sides of findAll(".cause .sides")) markChange(...findAll("pre", sides));
for (const node of findAll("[data-name]")) {
  const id = node.textContent;
  if (byId.has(id)) node.replaceWith(link("a.id", "scenario", { id }, id));
}
history.scrollRestoration = "manual";
addEventListener("hashchange", arrive);
arrive();

// Values of an outcome, in full.

/** Keeps the digits of numbers that JavaScript would round. */
function parseExactly(text) {
  if (!JSON.rawJSON || !/\d{16}/.test(text)) return JSON.parse(text);
  return JSON.parse(text, (_, value, { source }) => (/^-?\d{16}/.test(source) ? JSON.rawJSON(source) : value));
}

/** A result stores each message once. This puts them back in their places. */
function withMessages(outcome) {
  if (!outcome?.messages) return outcome ?? null;
  const { messages, ...rest } = outcome;
  const filled = (value) => {
    if (value?.constructor !== Object) return Array.isArray(value) ? value.map(filled) : value;
    if (value.$messages) return value.$messages.flatMap(([start, stop]) => messages.slice(start, stop));
    return messages[value.$message] ?? Object.fromEntries(Object.entries(value).map(([key, one]) => [key, filled(one)]));
  };
  return filled(rest);
}

function valueAt(value, pointer) {
  const keys = pointer.split("/").slice(1);
  return keys.reduce((holder, key) => holder[key.replaceAll("~1", "/").replaceAll("~0", "~")], value);
}

const spelled = (value) => JSON.stringify(value, null, 2);
const SHORT = 6000;

/** Returns a way to draw JSON text that marks each line which the other value has nowhere, in any order of keys. */
function markingAgainst(other) {
  const bare = (line) => line.trim().replace(/,$/, "");
  const lines = new Set(spelled(other).split("\n").map(bare));
  const draw = (line) => (lines.has(bare(line)) || /^[[\]{}]$/.test(bare(line)) ? line : element("mark", {}, line));
  return (text) => element("pre", {}, text.split(/(?<=\n)/).map(draw));
}

const unmarked = (text) => element("pre", {}, text);

/** JSON of any size, as a tree that unfolds. */
function jsonTree(value, draw) {
  const text = spelled(value);
  if (text.length < SHORT) return draw(text);
  if (typeof value === "string") return paged(text.match(/[^]{1,2000}/gu), 3, unmarked);
  const part = ([key, item]) => folded(key, () => jsonTree(item, item instanceof Object ? draw : unmarked));
  return paged(Object.entries(value), 100, part);
}

function jsonPanel(title, value, draw = unmarked) {
  const text = spelled(value);
  const body = element("div", {}, jsonTree(value, draw));
  const expand = element("button", { type: "button" }, "Expand all");
  expand.onclick = () => {
    body.replaceChildren(draw(text));
    expand.remove();
    focusOn(body, { preventScroll: true });
  };
  const buttons = element("span", {}, text.length >= SHORT && expand, " ", copyButton(text));
  return element("div.tree", {}, element("div.spread", {}, element("b", {}, title), buttons), body);
}

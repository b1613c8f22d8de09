// Fields are numbered in the order of their offsets. A field's line and its bytes carry `data-f`.
const one = (selector) => document.querySelector(selector);
const all = (selector) => [...document.querySelectorAll(selector)];
const lines = all("#fields [data-f]");
const numberOf = (element) => Number(element.dataset.f);
const offsetOf = (line) => parseInt(line.firstChild.textContent, 16);
const faults = [...new Set(all("#findings a[href^='#f']").map((a) => Number(a.hash.slice(2))))];
const PAGE = 20;
const marked = { lit: [], pinned: [] };
let pinned = null;

/** Give a class to one field's line and bytes, or to nothing. */
function mark(name, number) {
  for (const element of marked[name]) element.classList.remove(name);
  marked[name] = number === null ? [] : all(`[data-f="${number}"]`);
  for (const element of marked[name]) element.classList.add(name);
  return marked[name];
}

/** Scroll each pane to its first of the elements, except the pane that the pointer is in. */
function reveal(elements, block, pointedAt) {
  for (const pane of all("#bytes, #fields").filter((each) => !each.contains(pointedAt))) {
    elements.find((element) => pane.contains(element))?.scrollIntoView({ block });
    pane.scrollLeft = 0;
  }
}

function pin(number, block = "center", pointedAt = null) {
  pinned = number;
  mark("lit", null);
  reveal(mark("pinned", number), block, pointedAt);
  one("#pinned").replaceChildren(...(lines[number]?.cloneNode(true).childNodes ?? []));
  history.replaceState(null, "", number === null ? "#" : `#f${number}`);
}

/** Pin the nearest of some fields in a direction, going round at the ends. */
function step(numbers, direction) {
  if (!numbers.length) return;
  const next = numbers.find((number) => number > (pinned ?? -1)) ?? numbers[0];
  const previous = numbers.findLast((number) => number < (pinned ?? 0)) ?? numbers.at(-1);
  pin(direction > 0 ? next : previous);
}

function follow(hash) {
  const target = document.getElementById(hash.slice(1));
  if (target?.dataset.f) pin(numberOf(target));
  else target?.scrollIntoView({ block: "center" });
}

function showOutline(isShown) {
  one("#toggle").ariaExpanded = isShown;
  if (isShown) (one("#outline [aria-current]") ?? one("#outline a"))?.focus();
}

// Search

let texts = null;
let matches = [];

/** The fields whose line has every word; for an offset, the field that holds it comes too. */
function matching(query) {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  if (!words.length) return [];
  texts ??= lines.map((line) => line.textContent.slice(8).toLowerCase());
  const offset = /^0x[0-9a-f]+$/.test(words.join(" ")) ? Number(words[0]) : -1;
  const isInFile = offset < Number(one("main").dataset.size);
  const holder = isInFile ? lines.findLastIndex((line) => offsetOf(line) <= offset) : -1;
  const found = [...texts.keys()].filter((n) => words.every((word) => texts[n].includes(word)));
  return holder < 0 ? found : [holder, ...found.filter((number) => number !== holder)];
}

function showMatch(index) {
  const at = (index + matches.length) % matches.length;
  if (matches.length) pin(matches[at]);
  const none = one("input").value.trim() ? "No match" : "";
  one("output").value = matches.length ? `${at + 1} of ${matches.length}` : none;
}

function stepMatch(direction) {
  if (!matches.includes(pinned)) step(matches, direction);
  else pinned = matches.at((matches.indexOf(pinned) + direction) % matches.length);
  showMatch(matches.indexOf(pinned));
}

one("input").addEventListener("input", (event) => {
  matches = matching(event.target.value);
  showMatch(0);
});
one("form").addEventListener("submit", (event) => {
  event.preventDefault();
  stepMatch(1);
});
one("#previous").addEventListener("click", () => stepMatch(-1));

// Pointer

one("main").addEventListener("pointermove", (event) => {
  const source = event.target.closest("[data-f]");
  if (!source || marked.lit.includes(source)) return;
  const elements = mark("lit", numberOf(source));
  if (pinned === null) reveal(elements, "nearest", source);
});
one("main").addEventListener("pointerleave", () => mark("lit", null));
one("#toggle").addEventListener("click", () => showOutline(one("#toggle").ariaExpanded !== "true"));
document.addEventListener("click", (event) => {
  const [source, link] = [event.target.closest("[data-f]"), event.target.closest("a")];
  if (source) pin(numberOf(source) === pinned ? null : numberOf(source), "nearest", source);
  if (!link) return;
  event.preventDefault();
  if (link.closest("#outline")) {
    one("#outline [aria-current]")?.removeAttribute("aria-current");
    link.ariaCurrent = true;
    showOutline(false);
  }
  one("#fields").focus();
  follow(link.hash);
});

// Keyboard

const DISTANCES = {
  ArrowDown: 1, ArrowUp: -1, PageDown: PAGE, PageUp: -PAGE, End: Infinity, Home: -Infinity,
};
const moved = (index, distance, count) => Math.max(0, Math.min(index + distance, count - 1));

function actionFor({ key, target, shiftKey }) {
  if (target.matches("input")) {
    if (key === "Enter" && shiftKey) return () => stepMatch(-1);
    return key === "Escape" ? () => one("#fields").focus() : null;
  }
  const list = target.closest("#outline, #findings");
  if (key in DISTANCES && list) {
    const links = [...list.querySelectorAll("a")];
    return () => links[moved(links.indexOf(target), DISTANCES[key], links.length)]?.focus();
  }
  if (key in DISTANCES && lines.length) {
    return () => pin(moved(pinned ?? -1, DISTANCES[key], lines.length), "nearest");
  }
  return {
    "/": () => (one("input").focus(), one("input").select()),
    o: () => showOutline(true),
    n: () => step(faults, 1),
    p: () => step(faults, -1),
    Escape: () => (list ? (showOutline(false), one("#fields").focus()) : pin(null)),
  }[key];
}

document.addEventListener("keydown", (event) => {
  const action = event.ctrlKey || event.metaKey || event.altKey ? null : actionFor(event);
  if (!action) return;
  event.preventDefault();
  action();
});

// Each list of links is one stop for Tab, and the arrow keys move within it.
for (const link of all("#outline a, #findings a")) link.tabIndex = -1;
for (const link of [one("#outline a"), one("#findings a")]) link?.setAttribute("tabindex", 0);

addEventListener("hashchange", () => follow(location.hash));
follow(location.hash || (one("#findings a")?.hash ?? ""));

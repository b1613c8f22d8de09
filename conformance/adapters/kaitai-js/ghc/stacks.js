// The format ghc-memory: the walk from CCS_MAIN and CC_LIST.
"use strict";
const { GhcCostCentre } = require("../generated/GhcCostCentre");
const { GhcIndexCell } = require("../generated/GhcIndexCell");
const { GhcStack } = require("../generated/GhcStack");
const { demand, pick, decimal } = require("../common");
const { Image } = require("./image");
const { cafViews, costs } = require("./records");

/** The records of a linked list, each added by its address to those seen. */
function chain(image, Type, first, link, seen) {
  const records = [];
  for (let at = first; at; at = records.at(-1)[link]) {
    demand(!seen.has(at), "GHC-CYCLE");
    seen.set(at, image.record(Type, at));
    records.push(seen.get(at));
  }
  return records;
}

/** Every stack by its address, in pre-order, with its `cells`. */
function walk(image) {
  const { start } = image.header;
  const main = image.record(GhcStack, start);
  demand(main.root || main.indexTable, "GHC-NOT-STARTED");
  const [found, cells, path] = [new Map(), new Map(), []];
  const waiting = [{ at: start, parent: 0, depth: 0, roots: [start] }];
  while (waiting.length) {
    const { at, parent, depth, roots } = waiting.pop();
    demand(!found.has(at), "GHC-CYCLE");
    const stack = image.record(GhcStack, at);
    found.set(at, stack);
    path[depth] = at;
    demand(stack.parent === parent && stack.depth === depth && roots.includes(stack.root), "GHC-PARENT");
    stack.cells = chain(image, GhcIndexCell, stack.indexTable, "next", cells);
    for (const cell of stack.cells.toReversed()) {
      const isAncestor = found.get(cell.stack)?.depth < depth && path[found.get(cell.stack).depth] === cell.stack;
      demand(isAncestor || !cell.backEdge, "GHC-BACK-EDGE");
      const target = image.record(GhcStack, cell.stack);
      demand(cell.costCentre === target.costCentre, "GHC-CELL-KEY");
      if (cell.backEdge) continue;
      const allowed = depth === 0 ? [stack.root, cell.stack] : [stack.root];
      waiting.push({ at: cell.stack, parent: at, depth: depth + 1, roots: allowed });
    }
  }
  return found;
}

function stacks(bytes, variant) {
  const image = new Image(bytes, "ghc-memory", variant);
  const found = walk(image);
  const centres = new Map();
  const listed = chain(image, GhcCostCentre, image.words(image.header.ccList, 1)[0], "link", centres);
  for (const { costCentre: at } of found.values()) {
    if (!centres.has(at)) centres.set(at, image.record(GhcCostCentre, at));
  }
  for (const records of [centres, found]) {
    demand(new Set([...records.values()].map(({ id }) => id)).size === records.size, "GHC-ID");
  }
  const unlisted = [...centres.values()].slice(listed.length).sort((a, b) => (a.id < b.id ? 1 : -1));
  const idOf = (at) => decimal(found.get(at).id);
  return {
    cost_centres: [...listed, ...unlisted].map((centre, index) => ({
      ...pick(decimal, "id mem_alloc time_ticks")(centre),
      ...pick((at) => image.string(at), "label module srcloc")(centre),
      is_caf: cafViews(centre, variant).is_caf,
      is_listed: index < listed.length,
    })),
    stacks: [...found.values()].map((stack) => ({
      id: decimal(stack.id),
      cost_centre: decimal(centres.get(stack.costCentre).id),
      parent: stack.parent ? idOf(stack.parent) : null,
      root: idOf(stack.root),
      depth: stack.depth,
      ...costs(stack),
      index_table: stack.cells.map((cell) => ({ stack: idOf(cell.stack), is_back_edge: !!cell.backEdge })),
    })),
  };
}

module.exports = { stacks };

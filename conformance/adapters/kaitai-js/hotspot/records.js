// Parsed records, as a document holds them.
"use strict";
const { demand, decimal, address } = require("../common");

/** Give each record its position and size, which the generated parser does not keep. */
function place(records, layout, isWide) {
  const counted = 1 + layout.nonprofiled_cells + 2 * layout.type_profile_width;
  const call = counted + 2 * layout.method_profile_width;
  const ret = 1 + 3 * layout.bci_profile_width;
  const lenHeader = isWide ? 8 : layout.cell_size;
  const cells = [0, 0, 1, 2, counted, call, ret, 3, 1, 1, 2, call + 1, 1, lenHeader / layout.cell_size];
  let position = 0;
  for (const record of records) {
    const length = (record.body?.types ?? record.body)?.length?.numCells;
    if ([8, 12].includes(record.tag)) demand(length > 0 && length % 2 === 0, "HS-LENGTH-SHAPE");
    if ([10, 11].includes(record.tag)) demand(length > 0, "HS-LENGTH-SHAPE");
    record.position = position;
    record.size = lenHeader + layout.cell_size * (cells[record.tag] + (length ?? 0));
    position += record.size;
  }
}

function withoutTail(rows, isEmpty) {
  return rows.slice(0, rows.findLastIndex((row) => row.count !== 0 || !isEmpty(row)) + 1);
}

class Converter {
  constructor(preset, names, main, lenMain) {
    Object.assign(this, { preset, main, lenMain });
    this.names = new Map(Object.entries(names).map(([at, name]) => [BigInt(at), name]));
    this.bcis = new Map([...main.map(({ position, bci }) => [position, bci]), [lenMain, null]]);
  }

  header({ bci, flags, trapState }) {
    const bits = [0, 1, 2, 3, 4, 5, 6, 7].filter((bit) => flags & (1 << bit));
    const mask = this.preset.isWide ? 0x7fffffff : 0x7;
    const number = trapState & mask;
    const reason = number === mask ? "many" : (this.preset.reasons[number] ?? number);
    return {
      bci,
      flags: bits.map((bit) => this.preset.flags[bit] ?? bit),
      trap: trapState ? { reason, recompiled: trapState > mask } : null,
    };
  }

  pointer(cell) {
    const name = BigInt(cell) ? this.names.get(BigInt(cell)) : null;
    return { address: address(cell), name: name ?? null };
  }

  typeEntry(cell) {
    const bits = BigInt(cell);
    return { ...this.pointer(bits & ~3n), null_seen: !!(bits & 1n), unknown: !!(bits & 2n) };
  }

  argument({ slot, entry }) {
    demand(slot <= 255, "HS-RANGE");
    return { slot, ...this.typeEntry(entry) };
  }

  record(record) {
    const { tag, position, size } = record;
    return { tag, position, size, ...this.header(record), ...this.#body(record) };
  }

  #body({ tag, position, body }) {
    const target = ({ displacement }) => this.#target(position + Number(displacement));
    const count = () => ({ count: decimal(body.count) });
    const jump = () => ({ taken: decimal(body.taken), target: target(body) });
    const arms = body?.arms?.map((arm) => ({ count: decimal(arm.count), target: target(arm) }));
    return {
      1: () => ({}),
      2: count,
      3: jump,
      4: () => this.#receivers(body),
      5: () => this.#receivers(body),
      6: () => ({ ...count(), returns: this.#returns(body.returns, target) }),
      7: () => ({ ...jump(), not_taken: decimal(body.notTaken) }),
      8: () => ({ default: arms[0], cases: arms.slice(1) }),
      10: () => ({ ...count(), ...this.#types(body.types) }),
      11: () => ({ ...this.#receivers(body.call), ...this.#types(body.types) }),
    }[tag]();
  }

  #target(position) {
    demand(this.bcis.has(position), "HS-DISPLACEMENT");
    return this.bcis.get(position);
  }

  #returns(rows, target) {
    return withoutTail(rows, ({ bci }) => bci === -1).map((row) => {
      demand(row.bci >= -1 && row.bci <= 65535, "HS-RANGE");
      if (row.bci === -1) return { bci: null, count: decimal(row.count) };
      const next = this.main.find(({ bci }) => bci >= row.bci);
      demand(target(row) === (next?.bci ?? null), "HS-DISPLACEMENT");
      return { bci: row.bci, count: decimal(row.count) };
    });
  }

  #receivers({ count, nonprofiledCount, receivers, methods }) {
    const row = (each) => ({ ...this.pointer(each.pointer), count: decimal(each.count) });
    const rows = (all) => withoutTail(all, ({ pointer }) => pointer === 0).map(row);
    return {
      count: decimal(count),
      nonprofiled_count: nonprofiledCount === undefined ? null : decimal(nonprofiledCount),
      receivers: rows(receivers),
      methods: methods && rows(methods),
    };
  }

  #types(types) {
    return {
      arguments: types.arguments.map((each) => this.argument(each)),
      returned: types.returned === undefined ? null : this.typeEntry(types.returned),
    };
  }
}

module.exports = { place, Converter };

// Open64 feedback files: the generated parser, plus the checks that a schema cannot state.
"use strict";
const { Open64Feedback } = require("../generated/Open64Feedback");
const { demand, streamOf, parsed, camel, pick, decimal, address, name } = require("../common");

const MAGICS = [Buffer.from("\x7fINS\0"), Buffer.from("0123456789abcde\0")];
const TYPES = { 1: "exact", 0: "guess", "-1": "unknown", "-2": "uninit", "-3": "error" };
const hasMagic = (bytes) => MAGICS.some((magic) => magic.equals(bytes.subarray(0, magic.length)));

function identify(bytes) {
  if (!hasMagic(bytes)) return null;
  demand(bytes.length >= 48, "O64-HEADER-SIZE");
  const isBig = bytes.readUInt32BE(16) === 2;
  const word = (at) => (isBig ? bytes.readUInt32BE(at) : bytes.readUInt32LE(at));
  demand(word(16) === 2, "O64-VERSION");
  let layout = { 128: "nokey", 148: "sl", 152: "key" }[word(28)];
  demand(layout, "O64-PU-HEADER-SIZE");
  const first = word(24);
  if (layout === "key" && word(32) > 0 && first + 152 <= bytes.length) {
    if (word(first + 132) !== 444 || word(first + 136) !== 666) layout = "loongson";
  }
  return { format: "open64", variant: isBig ? `${layout}-be` : layout };
}

function frequency(freq) {
  demand(freq.type in TYPES, "O64-FREQ-TYPE");
  let value = freq.value;
  if (freq._root.isSl) value = freq.type < 0 ? freq.biasedValue - 3 : (freq.biasedValue - 3) >>> 0;
  return { type: TYPES[freq.type], value: Number.isFinite(value) ? value : String(value) };
}

const frequencies = (keys) => pick(frequency, keys);
const targets = (record) => ({ targets: record.targets.map(frequency) });
const call = (record) => ({ ...frequencies("entry exit")(record), in_out_same: !!record.inOutSame });
const value = (record) => ({
  exe_counter: frequency(record.exeCounter),
  values: (record.values ?? record.values32)
    .slice(0, record.numUsed)
    .map((number, slot) => ({ value: decimal(number), freq: frequency(record.freqs[slot]) })),
});
const top = (print) => (record) => ({
  id: record.id,
  flag: record.flag,
  address: address(record.address),
  ...pick(decimal, "exec_counter clear_counter sample_counter")(record),
  ...pick(decimal, "stride_steps zero_std_counter")(record),
  values: (record.values ?? record.values32).map(print),
  counters: (record.counters ?? record.counters32).map(decimal),
});
const cache = (record) => ({
  id: record.id,
  flag: record.flag,
  ...pick(decimal, "exec_counter l1miss_counter l1hit_counter")(record),
  ...pick(decimal, "tlbmiss_counter tlbhit_counter")(record),
});

/** For each table of the file: its key, the schema's name for it, a record's size, a converter. */
function tablesOf(file, layout) {
  const topSize = file.isSl ? 112 : 216;
  if (!file.isWhirl) {
    return [
      ["edge", "edges", 8, frequencies("edge")],
      ["cg_value", "cg_values", topSize, top(decimal)],
      ["stride", "strides", topSize, top(decimal)],
      ["cache", "caches", 48, cache],
    ].slice(0, layout === "loongson" ? 4 : 3);
  }
  return [
    ["invoke", "invokes", 8, frequencies("invoke")],
    ["branch", "branches", 16, frequencies("taken not_taken")],
    ["switch", "switches", null, targets],
    ["compgoto", "compgotos", null, targets],
    ["loop", "loops", 48, frequencies("zero positive out back exit iterate")],
    ["short_circuit", "short_circuits", 24, frequencies("left right neither")],
    ["call", "calls", 24, call],
    ["icall", "icalls", topSize, top(address)],
    ["value", "values", file.isSl ? 132 : 176, value],
    ["value_fp_bin", "value_fp_bins", 40, frequencies("exe_counter zopnd0 zopnd1 uopnd0 uopnd1")],
  ].slice(0, layout === "nokey" ? 8 : 10);
}

function demandDisjoint(spans, rule) {
  spans.sort(([a], [b]) => a - b);
  demand(spans.every(([start], i) => i === 0 || start >= spans[i - 1][1]), rule);
}

function checkRegions(file, tables, size) {
  const { header } = file;
  const spans = [[0, 48]];
  const claim = (start, length, rule = "O64-TABLE-BOUNDS") => {
    if (length === 0) return;
    demand(start + length <= size, rule);
    spans.push([start, start + length]);
  };
  claim(header.ofsPus, header.numPus * header.lenPuHeader, "O64-PU-BOUNDS");
  claim(header.ofsStrings, header.lenStrings, "O64-STRING-BOUNDS");
  const later = [];
  for (const pu of file.pus ?? []) {
    for (const [key, plural, recordSize] of tables) {
      const count = pu[camel(`num_${plural}`)];
      const offset = key === "cg_value" ? (pu.ofsValues ?? pu.ofsValuesNokey) : pu[camel(`ofs_${plural}`)];
      demand(key !== "stride" || count === 0 || pu.base === 0, "O64-STRIDE-BASE");
      if (recordSize) {
        claim(pu.base + offset, count * recordSize);
        continue;
      }
      claim(pu.base + pu[camel(`ofs_${key}_lengths`)], count * 4);
      later.push(() => {
        const lengths = parsed(() => pu[`${key}Lengths`] ?? [], () => "O64-SWITCH-LENGTH");
        claim(pu.base + offset, 8 * lengths.reduce((sum, { numTargets }) => sum + numTargets, 0));
      });
    }
  }
  demandDisjoint(spans, "O64-OVERLAP");
  for (const claimFrequencies of later) claimFrequencies();
  demandDisjoint(spans, "O64-OVERLAP");
}

function checkNames(file) {
  const spans = (file.pus ?? []).map(({ ofsName }) => {
    const terminator = file.strings?.indexOf(0, ofsName) ?? -1;
    demand(terminator >= 0, "O64-NAME-BOUNDS");
    return [ofsName, terminator + 1];
  });
  demandDisjoint(spans, "O64-NAME-OVERLAP");
}

function read(bytes, { format, variant }) {
  demand(bytes.length >= 48, "O64-HEADER-SIZE");
  demand(hasMagic(bytes), "O64-MAGIC");
  const [layout, order] = variant.split("-");
  const stream = streamOf(bytes);
  const file = parsed(
    () => new Open64Feedback(stream, null, null, Open64Feedback.Layouts[layout.toUpperCase()], order === "be"),
    () => ({ 20: "O64-VERSION", 32: "O64-PU-HEADER-SIZE", 48: "O64-PHASE" })[stream.pos],
  );
  const tables = tablesOf(file, layout);
  checkRegions(file, tables, bytes.length);
  checkNames(file);
  const units = (file.pus ?? []).map((pu) => ({
    name: name(pu.name),
    checksum: pu.checksum,
    size: file.isWhirl ? pu.numNodes : null,
    address: file.isWhirl ? address(pu.address) : null,
    instr_exec_count: file.isWhirl ? null : pu.instrExecCount,
    tables: Object.fromEntries(
      tables.map(([key, plural, , convert]) => {
        const records = parsed(() => pu[camel(plural)] ?? [], () => "O64-VALUE-COUNT");
        return [key, records.map(convert)];
      }),
    ),
  }));
  return { format, variant, family: file.isWhirl ? "whirl" : "cg", phase: file.header.phase, units };
}

const claims = [{ format: "open64", operations: ["identify", "decode"] }];
module.exports = { claims, identify, read };

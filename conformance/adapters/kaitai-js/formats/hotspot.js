// HotSpot's MethodData objects. The accessors read no bytes, so their parts are not claimed.
"use strict";
const { HotspotMethodData } = require("../generated/HotspotMethodData");
const { demand, streamOf, parsed, pick, decimal } = require("../common");
const { place, Converter } = require("../hotspot/records");
const VARIANTS = require("../hotspot/variants");

function parse(bytes, layout, { isWide, header }) {
  const isBig = layout.byte_order === "big";
  const construct = (data, isBare) =>
    new HotspotMethodData(
      streamOf(data), null, null, layout.cell_size, isBig, isWide, layout.nonprofiled_cells === 1,
      layout.type_profile_width, layout.bci_profile_width, layout.method_profile_width, isBare,
      ...header,
    );
  // The header alone comes first, since its sizes are checked before any record.
  const root = construct([], true);
  const readHeader = () => new HotspotMethodData.ObjectHeader(streamOf(bytes), root, root, !isBig);
  const { lenObject, lenMain } = parsed(readHeader, () => "HS-MAIN-SIZE", "HS-OBJECT-SIZE");
  demand(lenObject === bytes.length, "HS-OBJECT-SIZE");
  demand(lenMain % layout.cell_size === 0 && root.lenHeader + lenMain <= lenObject, "HS-MAIN-SIZE");
  const rules = { ValidationNotInEnumError: "HS-TAG", ValidationLessThanError: "HS-LENGTH" };
  return parsed(() => construct(bytes, false), (error) => rules[error.name] ?? "HS-BOUNDS", "HS-BOUNDS");
}

/** The records after the main area, split into their areas. */
function laterAreas({ header, main, rest, hasHandlers, lenHeader, isWide }) {
  const tags = ({ records }) => records.map(({ tag }) => tag.toString(16)).join("");
  const match = /^([1d]*)(0*)(9)(c?)(1*)$/.exec(tags(rest));
  demand(/^[1-8ab]*$/.test(tags(main)) && match && (hasHandlers || !match[5]), "HS-ORDER");
  const left = [...rest.records];
  const [traps, free, [argInfo], [parameters], handlers] = match.slice(1).map((run) => left.splice(0, run.length));
  demand(header.ofsParameters === (parameters?.position ?? (isWide ? -2 : -1)), "HS-AREA-OFFSETS");
  const ofsHandlers = handlers[0]?.position ?? header.lenObject - lenHeader;
  demand(!hasHandlers || header.ofsHandlers === ofsHandlers, "HS-AREA-OFFSETS");
  return { traps, free, argInfo, parameters, handlers };
}

function opaque({ header, lenHistory, hasHandlers }) {
  const zeros = (length) => Buffer.alloc(length);
  return Buffer.concat([
    header.opaqueStart, zeros(4),
    header.opaqueBeforeCounters, zeros(12),
    header.opaqueBeforeHistory, zeros(lenHistory),
    header.opaqueAfterHistory, zeros(hasHandlers ? 12 : 8),
    header.opaqueEnd,
  ]).toString("hex");
}

function read(bytes, { format, variant, input }) {
  const { names, ...given } = input.options ?? {};
  const preset = VARIANTS[variant];
  const layout = { ...preset.layout, ...given };
  const object = parse(bytes, layout, preset);
  const { header } = object;
  const main = object.main.records;
  place([...main, ...object.rest.records], layout, preset.isWide);
  const { traps, free, argInfo, parameters, handlers } = laterAreas(object);
  demand(main.every(({ bci }, index) => index === 0 || bci > main[index - 1].bci), "HS-BCI-ORDER");
  const convert = new Converter(preset, names ?? {}, main, header.lenMain);
  const history = [...header.trapHistory].map((count, index) => [preset.history[index] ?? index, count]);
  return {
    format,
    variant,
    layout,
    counters: pick(Number, "decompiles overflow_recompiles overflow_traps")(header.counters),
    trap_history: Object.fromEntries(history.filter(([, count]) => count)),
    records: main.map((record) => convert.record(record)),
    traps: traps.map((trap) => ({
      tag: trap.tag,
      ...convert.header(trap),
      method: trap.body && convert.pointer(trap.body.method),
    })),
    free_slots: free.length,
    arg_info: (argInfo.body.masks ?? argInfo.body.masks32).map(decimal),
    parameters: parameters?.body.parameters.map((each) => convert.argument(each)),
    handlers: handlers.map((handler) => convert.header(handler)),
    opaque: opaque(object),
  };
}

module.exports = { claims: [{ format: "hotspot-mdo", operations: ["decode"], parts: ["opaque"] }], read };

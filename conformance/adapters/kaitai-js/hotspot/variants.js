// What each variant sets: the schema's parameters, and the names of flags and trap reasons.
"use strict";

const words = (text) => text.split(" ");
const FIXED = words("none null_check null_assert range_check class_check array_check intrinsic bimorphic");
// Each later reason, with the first and the last JDK that has it.
const LATER = [
  ["profile_predicate", 11],
  ["auto_vectorization_check", 25],
  ["unloaded uninitialized"],
  ["initialized", 17],
  ["unreached unhandled constraint div0_check age predicate loop_limit_check speculate_class_check"],
  ["speculate_null_check", 9],
  ["speculate_null_assert", 10],
  ["rtm_state_change", 8, 23],
  ["unstable_if"],
  ["unstable_fused_if", 9],
  ["receiver_constraint", 17],
  ["not_compiled_exception_handler short_running_long_loop", 26],
];
const OF_JVMCI = words("aliasing transfer_to_interpreter not_compiled_exception_handler unresolved jsr_mismatch");
const OF_JVMCI_26 = words("transfer_to_interpreter unresolved jsr_mismatch");

/** `header` is ofs_counters, ofs_history, len_history, ofs_len_main, has_handlers and len_header. */
function preset(jdk, cellSize, nonprofiledCells, isJvmci, header) {
  const later = LATER.filter(([, first = 8, last = jdk]) => first <= jdk && jdk <= last);
  const reasons = [...FIXED, ...later.flatMap(([names]) => words(names))];
  const all = [...reasons, ...(jdk >= 26 ? OF_JVMCI_26 : OF_JVMCI)];
  const middle = jdk >= 22 ? words("exception_handler_entered deprecated_method_callsite") : [];
  return {
    header,
    isWide: jdk >= 11,
    reasons,
    history: isJvmci ? [...all, ...all.map((reason) => `osr:${reason}`)] : reasons,
    flags: jdk === 8 ? ["null_seen"] : ["null_seen", ...middle, "exception_seen"],
    layout: {
      cell_size: cellSize,
      byte_order: "little",
      nonprofiled_cells: nonprofiledCells,
      type_profile_width: 2,
      bci_profile_width: 2,
      method_profile_width: 0,
    },
  };
}

module.exports = {
  jdk8: preset(8, 8, 0, false, [144, 160, 20, 248, false, 256]),
  "jdk8-graal": {
    ...preset(8, 8, 1, false, [144, 160, 20, 248, false, 256]),
    reasons: FIXED,
    history: FIXED,
    flags: ["null_seen", "exception_seen"],
  },
  jdk11: preset(11, 8, 1, true, [148, 160, 58, 300, false, 312]),
  jdk17: preset(17, 8, 1, true, [128, 144, 62, 296, false, 304]),
  "jdk17-32bit": preset(17, 4, 0, false, [96, 108, 26, 196, false, 204]),
  jdk21: preset(21, 8, 1, true, [128, 144, 62, 296, false, 304]),
  jdk25: preset(25, 8, 0, true, [32, 48, 62, 196, true, 208]),
  jdk26: preset(26, 8, 0, true, [32, 48, 62, 196, true, 208]),
  jdk27: preset(27, 8, 0, false, [32, 48, 28, 148, true, 160]),
};

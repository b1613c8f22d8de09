# Generated from open64_feedback.ksy for the variant sl. Do not edit.

meta:
  id: open64_sl_feedback
  title: Open64 feedback file, version 2 (sl)
  application: Open64 (opencc -fb-create and -fb-opt)
  tags:
    - dev
  license: MIT
  ks-version: '0.11'
  endian: le
doc: |
  The counts that an instrumented program writes as it exits, by function
  (program unit, PU) and by kind of site.
doc-ref: https://github.com/open64-compiler/open64/blob/7e934651214049860141269bbadb457056745d51/osprey/common/instrument/instr_reader.cxx open64 7e934651, instr_reader.cxx
seq:
  - id: header
    type: header
instances:
  is_whirl:
    value: header.ident[0] == 0x7f
    doc: Otherwise the file is of the code generator's (CG) family.
  is_sl:
    value: layout == layouts::sl
  pus:
    pos: header.ofs_pus
    type: pu_header
    repeat: expr
    repeat-expr: header.num_pus
    if: header.num_pus > 0
  strings:
    pos: header.ofs_strings
    size: header.len_strings
    if: header.len_strings > 0
  layout:
    value: layouts::sl
types:
  header:
    -orig-id: Fb_Hdr
    doc: The start of every file.
    doc-ref: https://github.com/open64-compiler/open64/blob/7e934651214049860141269bbadb457056745d51/osprey/common/com/profile_com.h open64 7e934651, profile_com.h
    seq:
      - id: ident
        -orig-id: fb_ident
        size: 16
        doc: |
          WHIRL: 7F 49 4E 53 00, then 11 garbage bytes.
          CG: ASCII 0123456789abcde, then 00.
      - id: version
        -orig-id: fb_version
        type: u4
        valid: 2
      - id: ofs_profile
        -orig-id: fb_profile_offset
        type: u4
        doc: Where each PU's `ofs_data` counts from. WHIRL writes 48, CG 0.
      - id: ofs_pus
        -orig-id: fb_pu_hdr_offset
        type: u4
      - id: len_pu_header
        -orig-id: fb_pu_hdr_ent_size
        type: u4
        valid: 148
      - id: num_pus
        -orig-id: fb_pu_hdr_num
        type: u4
      - id: ofs_strings
        -orig-id: fb_str_table_offset
        type: u4
      - id: len_strings
        -orig-id: fb_str_table_size
        type: u4
        doc: Terminators included.
      - id: phase
        -orig-id: phase_num
        type: s4
        enum: phases
        valid:
          in-enum: true
        doc: The point in the compiler at which the code was instrumented.
  pu_header:
    -orig-id: Pu_Hdr
    doc: One function, and where its tables lie. Their offsets count from `base`.
    doc-ref: https://github.com/open64-compiler/open64/blob/7e934651214049860141269bbadb457056745d51/osprey/common/com/profile_com.h open64 7e934651, profile_com.h
    seq:
      - id: checksum
        -orig-id: pu_checksum
        type: s4
        doc: The number of sites (CG, of edges). It protects no bytes.
      - id: num_nodes
        -orig-id: pu_size
        type: s4
        doc: The size of the body in WHIRL nodes. CG writes 54321.
      - id: address
        -orig-id: runtime_fun_address
        type: u4
        doc: The function's address in that run. Garbage in CG.
      - id: ofs_name
        -orig-id: pu_name_index
        type: u4
        doc: Counts from the start of the string table.
      - id: ofs_data
        -orig-id: pu_file_offset
        type: u4
        doc: Counts from the header's `ofs_profile`. CG writes 0.
      - id: ofs_invokes
        -orig-id: pu_inv_offset
        type: u4
      - id: num_invokes
        -orig-id: pu_num_inv_entries
        type: u4
      - id: ofs_branches
        -orig-id: pu_br_offset
        type: u4
      - id: num_branches
        -orig-id: pu_num_br_entries
        type: u4
      - id: ofs_switches
        -orig-id: pu_switch_offset
        type: u4
        doc: The frequencies of all the sites, end to end.
      - id: ofs_switch_lengths
        -orig-id: pu_switch_target_offset
        type: u4
        doc: How many frequencies each site owns.
      - id: num_switches
        -orig-id: pu_num_switch_entries
        type: u4
      - id: ofs_compgotos
        -orig-id: pu_cgoto_offset
        type: u4
        doc: The frequencies of all the sites, end to end.
      - id: ofs_compgoto_lengths
        -orig-id: pu_cgoto_target_offset
        type: u4
        doc: How many frequencies each site owns.
      - id: num_compgotos
        -orig-id: pu_num_cgoto_entries
        type: u4
      - id: ofs_loops
        -orig-id: pu_loop_offset
        type: u4
      - id: num_loops
        -orig-id: pu_num_loop_entries
        type: u4
      - id: ofs_short_circuits
        -orig-id: pu_scircuit_offset
        type: u4
      - id: num_short_circuits
        -orig-id: pu_num_scircuit_entries
        type: u4
      - id: ofs_calls
        -orig-id: pu_call_offset
        type: u4
      - id: num_calls
        -orig-id: pu_num_call_entries
        type: u4
      - id: ofs_values
        -orig-id: pu_value_offset
        type: u4
        if: _root.layout != layouts::nokey
        doc: In CG, the offset of the CG value table.
      - id: num_values
        -orig-id: pu_num_value_entries
        type: u4
        if: _root.layout != layouts::nokey
        doc: Garbage in CG.
      - id: ofs_value_fp_bins
        -orig-id: pu_value_fp_bin_offset
        type: u4
        if: _root.layout != layouts::nokey
        doc: Garbage in CG.
      - id: num_value_fp_bins
        -orig-id: pu_num_value_fp_bin_entries
        type: u4
        if: _root.layout != layouts::nokey
        doc: Garbage in CG.
      - id: ofs_icalls
        -orig-id: pu_icall_offset
        type: u4
        doc: CG writes 333.
      - id: num_icalls
        -orig-id: pu_num_icall_entries
        type: u4
      - id: handle
        -orig-id: pu_handle
        type: u4
        doc: Unused. Both families write 11111.
      - id: ofs_edges
        -orig-id: pu_edge_offset
        type: u4
        doc: WHIRL writes 222.
      - id: num_edges
        -orig-id: pu_num_edge_entries
        type: u4
      - id: num_cg_values
        -orig-id: pu_instr_count
        type: u4
      - id: instr_exec_count
        -orig-id: pu_instr_exec_count
        type: u4
        doc: The hits of all CG value sites in the PU, modulo 2^32.
      - id: ofs_values_nokey
        -orig-id: pu_value_offset
        type: u4
        if: _root.layout == layouts::nokey
        doc: The offset of the CG value table. WHIRL writes 444.
      - id: marker_444
        -orig-id: pu_values_offset
        type: u4
        if: _root.layout == layouts::key or _root.is_sl
        doc: Always 444. Not an offset.
      - id: marker_666
        -orig-id: pu_values_fp_bin_offset
        type: u4
        if: _root.layout == layouts::key or _root.is_sl
        doc: Always 666. Not an offset.
      - id: num_caches
        -orig-id: pu_mem_count
        type: u4
        if: _root.layout == layouts::loongson
        doc: Garbage in WHIRL.
      - id: ofs_caches
        -orig-id: pu_cache_offset
        type: u4
        if: _root.layout == layouts::loongson
        doc: Garbage in WHIRL.
      - id: num_strides
        -orig-id: pu_ld_count
        type: u4
      - id: ofs_strides
        -orig-id: pu_stride_offset
        type: u4
        doc: WHIRL writes 555.
      - id: reserved
        -orig-id: pad
        type: u4
        if: _root.layout != layouts::nokey
        doc: Written as 0.
    instances:
      base:
        value: (_root.header.ofs_profile.as<s8> + ofs_data.as<s8>).as<s8>
        doc: Offsets are cast to 64 bits, so that their sum wraps in no language.
      name:
        pos: _root.header.ofs_strings.as<s8> + ofs_name.as<s8>
        terminator: 0
        doc: Source path, `/` and function name, in no declared encoding.
      invokes:
        -table: invoke
        pos: base + ofs_invokes.as<s8>
        type: invoke
        repeat: expr
        repeat-expr: num_invokes
        if: _root.is_whirl and num_invokes > 0
      branches:
        -table: branch
        pos: base + ofs_branches.as<s8>
        type: branch
        repeat: expr
        repeat-expr: num_branches
        if: _root.is_whirl and num_branches > 0
      switch_lengths:
        -table: switch_lengths
        pos: base + ofs_switch_lengths.as<s8>
        type: switch_length
        repeat: expr
        repeat-expr: num_switches
        if: _root.is_whirl and num_switches > 0
      switches:
        -table: switch
        pos: base + ofs_switches.as<s8>
        type: switch_targets(switch_lengths[_index].num_targets)
        repeat: expr
        repeat-expr: num_switches
        if: _root.is_whirl and num_switches > 0
      compgoto_lengths:
        -table: compgoto_lengths
        pos: base + ofs_compgoto_lengths.as<s8>
        type: switch_length
        repeat: expr
        repeat-expr: num_compgotos
        if: _root.is_whirl and num_compgotos > 0
      compgotos:
        -table: compgoto
        pos: base + ofs_compgotos.as<s8>
        type: switch_targets(compgoto_lengths[_index].num_targets)
        repeat: expr
        repeat-expr: num_compgotos
        if: _root.is_whirl and num_compgotos > 0
      loops:
        -table: loop
        pos: base + ofs_loops.as<s8>
        type: loop
        repeat: expr
        repeat-expr: num_loops
        if: _root.is_whirl and num_loops > 0
      short_circuits:
        -table: short_circuit
        pos: base + ofs_short_circuits.as<s8>
        type: short_circuit
        repeat: expr
        repeat-expr: num_short_circuits
        if: _root.is_whirl and num_short_circuits > 0
      calls:
        -table: call
        pos: base + ofs_calls.as<s8>
        type: call
        repeat: expr
        repeat-expr: num_calls
        if: _root.is_whirl and num_calls > 0
      values:
        -table: value
        pos: base + ofs_values.as<s8>
        type: value_record
        repeat: expr
        repeat-expr: num_values
        if: >-
          _root.is_whirl and _root.layout != layouts::nokey and num_values > 0
      value_fp_bins:
        -table: value_fp_bin
        pos: base + ofs_value_fp_bins.as<s8>
        type: value_fp_bin
        repeat: expr
        repeat-expr: num_value_fp_bins
        if: >-
          _root.is_whirl and _root.layout != layouts::nokey and num_value_fp_bins > 0
      icalls:
        -table: icall
        pos: base + ofs_icalls.as<s8>
        type: top_values
        repeat: expr
        repeat-expr: num_icalls
        if: _root.is_whirl and num_icalls > 0
      edges:
        -table: edge
        pos: base + ofs_edges.as<s8>
        type: edge
        repeat: expr
        repeat-expr: num_edges
        if: not _root.is_whirl and num_edges > 0
      cg_values:
        -table: cg_value
        pos: >-
          base + (_root.layout == layouts::nokey ? ofs_values_nokey : ofs_values).as<s8>
        type: top_values
        repeat: expr
        repeat-expr: num_cg_values
        if: not _root.is_whirl and num_cg_values > 0
      strides:
        -table: stride
        pos: base + ofs_strides.as<s8>
        type: top_values
        repeat: expr
        repeat-expr: num_strides
        if: not _root.is_whirl and num_strides > 0
      caches:
        -table: cache
        pos: base + ofs_caches.as<s8>
        type: cache
        repeat: expr
        repeat-expr: num_caches
        if: >-
          not _root.is_whirl and _root.layout == layouts::loongson and num_caches > 0
  freq:
    -orig-id: FB_FREQ
    doc: How often something ran, and how far that is known.
    doc-ref: https://github.com/open64-compiler/open64/blob/7e934651214049860141269bbadb457056745d51/osprey/common/com/fb_freq.h open64 7e934651, fb_freq.h
    seq:
      - id: type
        -orig-id: _type
        type: s4
        enum: freq_types
        doc: Anything else is invalid, except in an unused value slot.
      - id: value
        -orig-id: _value
        type: f4
        if: not _root.is_sl
        doc: The count; for a negative type, the type.
      - id: biased_value
        -orig-id: _value
        type: u4
        if: _root.is_sl
        doc: The count, or the negative type, plus 3, modulo 2^32.
  invoke:
    -orig-id: FB_Info_Invoke
    doc: An entry point of the PU.
    doc-ref: https://github.com/open64-compiler/open64/blob/7e934651214049860141269bbadb457056745d51/osprey/common/com/fb_info.h open64 7e934651, fb_info.h
    seq:
      - id: invoke
        -orig-id: freq_invoke
        type: freq
        doc: Times entered.
  branch:
    -orig-id: FB_Info_Branch
    doc: An `if`, a `?:` or a conditional jump.
    doc-ref: https://github.com/open64-compiler/open64/blob/7e934651214049860141269bbadb457056745d51/osprey/common/com/fb_info.h open64 7e934651, fb_info.h
    seq:
      - id: taken
        -orig-id: freq_taken
        type: freq
        doc: The then-arm, the first operand, or the jump.
      - id: not_taken
        -orig-id: freq_not_taken
        type: freq
        doc: The other way.
  switch_length:
    doc: The length of one `switch_targets`.
    seq:
      - id: num_targets
        type: s4
        valid:
          min: 1
        doc: The number of cases, plus one for the default.
  switch_targets:
    -orig-id: FB_Info_Switch
    doc: A `switch` or an indexed jump.
    doc-ref: https://github.com/open64-compiler/open64/blob/7e934651214049860141269bbadb457056745d51/osprey/common/com/fb_info.h open64 7e934651, fb_info.h
    params:
      - id: num_targets
        type: s4
    seq:
      - id: targets
        -orig-id: freq_targets
        type: freq
        repeat: expr
        repeat-expr: num_targets
        doc: The default (or an index out of range), then each case.
  loop:
    -orig-id: FB_Info_Loop
    doc: A structured loop.
    doc-ref: https://github.com/open64-compiler/open64/blob/7e934651214049860141269bbadb457056745d51/osprey/common/com/fb_info.h open64 7e934651, fb_info.h
    seq:
      - id: zero
        -orig-id: freq_zero
        type: freq
        doc: Entries with no trip.
      - id: positive
        -orig-id: freq_positive
        type: freq
        doc: Entries with at least one trip.
      - id: out
        -orig-id: freq_out
        type: freq
        doc: The runtimes write `unknown`.
      - id: back
        -orig-id: freq_back
        type: freq
        doc: All trips, less `positive`.
      - id: exit
        -orig-id: freq_exit
        type: freq
        doc: The runtimes write `unknown`.
      - id: iterate
        -orig-id: freq_iterate
        type: freq
        doc: The sum of `positive` and `back`, after each was rounded.
  short_circuit:
    -orig-id: FB_Info_Circuit
    doc: A `&&` or a `||`.
    doc-ref: https://github.com/open64-compiler/open64/blob/7e934651214049860141269bbadb457056745d51/osprey/common/com/fb_info.h open64 7e934651, fb_info.h
    seq:
      - id: left
        -orig-id: freq_left
        type: freq
        doc: The runtimes write `unknown`.
      - id: right
        -orig-id: freq_right
        type: freq
        doc: The right operand ran, and was false for `&&` or true for `||`.
      - id: neither
        -orig-id: freq_neither
        type: freq
        doc: The right operand ran, with the other outcome.
  call:
    -orig-id: FB_Info_Call
    doc: A call, direct or not.
    doc-ref: https://github.com/open64-compiler/open64/blob/7e934651214049860141269bbadb457056745d51/osprey/common/com/fb_info.h open64 7e934651, fb_info.h
    seq:
      - id: entry
        -orig-id: freq_entry
        type: freq
        doc: Times reached.
      - id: exit
        -orig-id: freq_exit
        type: freq
        doc: Times returned.
      - id: in_out_same
        type: s4
        doc: 1 if the two counts were equal before rounding, otherwise 0.
      - id: reserved
        -orig-id: dummy_buffer
        type: s4
        doc: Garbage.
  value_record:
    -orig-id: FB_Info_Value
    doc: The commonest divisors of an integer division or remainder.
    doc-ref: https://github.com/open64-compiler/open64/blob/7e934651214049860141269bbadb457056745d51/osprey/common/com/fb_info.h open64 7e934651, fb_info.h
    seq:
      - id: num_used
        -orig-id: num_values
        type: s4
        valid:
          min: 0
          max: 10
        doc: How many slots of `values` and `freqs` count.
      - id: exe_counter
        type: freq
        doc: Times run.
      - id: values
        -orig-id: value
        type: s8
        repeat: expr
        repeat-expr: 10
        if: not _root.is_sl
        doc: Garbage in unused slots.
      - id: values_32
        -orig-id: value
        type: s4
        repeat: expr
        repeat-expr: 10
        if: _root.is_sl
        doc: In place of `values`.
      - id: freqs
        -orig-id: freq
        type: freq
        repeat: expr
        repeat-expr: 10
        doc: The runtimes write `uninit` in unused slots.
  value_fp_bin:
    -orig-id: FB_Info_Value_FP_Bin
    doc: A binary64 multiplication.
    doc-ref: https://github.com/open64-compiler/open64/blob/7e934651214049860141269bbadb457056745d51/osprey/common/com/fb_info.h open64 7e934651, fb_info.h
    seq:
      - id: exe_counter
        type: freq
        doc: Times run.
      - id: zopnd0
        type: freq
        doc: The first operand was zero.
      - id: zopnd1
        type: freq
        doc: The second operand was zero.
      - id: uopnd0
        type: freq
        doc: The first operand was one.
      - id: uopnd1
        type: freq
        doc: The second operand was one.
  edge:
    -orig-id: FB_Info_Edge
    doc: A control-flow edge in the code generator.
    doc-ref: https://github.com/open64-compiler/open64/blob/7e934651214049860141269bbadb457056745d51/osprey/common/com/fb_info.h open64 7e934651, fb_info.h
    seq:
      - id: edge
        -orig-id: freq_edge
        type: freq
        doc: Times crossed.
  top_values:
    -orig-id: FB_TNV
    doc: The commonest call targets, values or strides at one site.
    doc-ref: https://github.com/open64-compiler/open64/blob/7e934651214049860141269bbadb457056745d51/osprey/common/com/fb_tnv.h open64 7e934651, fb_tnv.h
    seq:
      - id: id
        -orig-id: _id
        type: u4
        doc: The site's index, or 0 if it never ran.
      - id: flag
        -orig-id: _flag
        type: s4
        doc: Written as 0.
      - id: address
        -orig-id: _address
        type: u4
        doc: For strides, the last address seen.
      - id: exec_counter
        -orig-id: _exec_counter
        type: u4
        doc: Hits.
      - id: clear_counter
        -orig-id: _clear_counter
        type: u4
        doc: Hits since the last clearing.
      - id: sample_counter
        -orig-id: _sample_counter
        type: u4
        doc: Written as 0.
      - id: stride_steps
        -orig-id: _stride_steps
        type: u4
        doc: For strides, the last stride.
      - id: zero_std_counter
        -orig-id: _zero_std_counter
        type: u4
        doc: For strides, hits whose stride equalled the one before.
      - id: values
        -orig-id: _values
        type: u8
        repeat: expr
        repeat-expr: 10
        if: not _root.is_sl
        doc: Six steady slots, then four scratch slots.
      - id: counters
        -orig-id: _counters
        type: u8
        repeat: expr
        repeat-expr: 10
        if: not _root.is_sl
        doc: The count of each value. 0 marks an empty slot.
      - id: values_32
        -orig-id: _values
        type: u4
        repeat: expr
        repeat-expr: 10
        if: _root.is_sl
        doc: In place of `values`.
      - id: counters_32
        -orig-id: _counters
        type: u4
        repeat: expr
        repeat-expr: 10
        if: _root.is_sl
        doc: In place of `counters`.
  cache:
    -orig-id: FB_CACHE
    doc: Simulated hits and misses of one memory access (Loongson).
    doc-ref: https://github.com/open64-compiler/open64/blob/192635b62bd4f0e791d75d343e285fd297279b52/osprey/common/com/loongson/fb_cache.h open64 192635b6, fb_cache.h
    seq:
      - id: id
        -orig-id: _id
        type: u4
        doc: The site's index, or 0 if it never ran.
      - id: flag
        -orig-id: _flag
        type: u4
        doc: Written as 0.
      - id: exec_counter
        -orig-id: _exec_counter
        type: u8
        doc: Accesses.
      - id: l1miss_counter
        -orig-id: _l1miss_counter
        type: u8
        doc: Misses in the first-level cache.
      - id: l1hit_counter
        -orig-id: _l1hit_counter
        type: u8
        doc: Hits in the first-level cache.
      - id: tlbmiss_counter
        -orig-id: _tlbmiss_counter
        type: u8
        doc: Misses in the TLB.
      - id: tlbhit_counter
        -orig-id: _tlbhit_counter
        type: u8
        doc: Hits in the TLB.
enums:
  layouts:
    0: key
    1: nokey
    2: sl
    3: loongson
  phases:
    0: before_vho
    1: before_lno
    2: before_wopt
    3: before_cg
    4: before_region
  freq_types:
    1: exact
    0: guess
    -1: unknown
    -2: uninit
    -3: error

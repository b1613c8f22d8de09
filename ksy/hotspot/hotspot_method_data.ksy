meta:
  id: hotspot_method_data
  title: HotSpot MethodData object, JDK 8 to 27
  application: HotSpot Java virtual machine
  file-extension: mdo
  tags:
    - dev
  license: MIT
  ks-version: '0.11'
  endian:
    switch-on: is_big_endian
    cases:
      true: be
      false: le
doc: |
  The profile of one Java method, as it lies in the JVM's memory.

  The bytes describe nothing of their own layout, so all of it is passed in.
  With `is_bare`, the input is records alone, such as the `data` cells of a
  replay file's `ciMethodData` line, and all of them are in `rest`.

  The schema walks records and bounds their lengths. The order of the areas and
  the displacements are left to the rules of the profspec specification.
doc-ref: https://github.com/openjdk/jdk17u/blob/jdk-17.0.15%2B6/src/hotspot/share/oops/methodData.hpp OpenJDK 17.0.15, methodData.hpp
-debug: true
-variants:
  jdk8:
    len_cell: 8
    is_big_endian: false
    is_wide: false
    has_nonprofiled_cell: false
    type_profile_width: 2
    bci_profile_width: 2
    method_profile_width: 0
    is_bare: false
    ofs_counters: 144
    ofs_history: 160
    len_history: 20
    ofs_len_main: 248
    has_handlers: false
    len_header: 256
  jdk11:
    len_cell: 8
    is_big_endian: false
    is_wide: true
    has_nonprofiled_cell: true
    type_profile_width: 2
    bci_profile_width: 2
    method_profile_width: 0
    is_bare: false
    ofs_counters: 148
    ofs_history: 160
    len_history: 58
    ofs_len_main: 300
    has_handlers: false
    len_header: 312
  jdk17:
    len_cell: 8
    is_big_endian: false
    is_wide: true
    has_nonprofiled_cell: true
    type_profile_width: 2
    bci_profile_width: 2
    method_profile_width: 0
    is_bare: false
    ofs_counters: 128
    ofs_history: 144
    len_history: 62
    ofs_len_main: 296
    has_handlers: false
    len_header: 304
  jdk21:
    len_cell: 8
    is_big_endian: false
    is_wide: true
    has_nonprofiled_cell: true
    type_profile_width: 2
    bci_profile_width: 2
    method_profile_width: 0
    is_bare: false
    ofs_counters: 128
    ofs_history: 144
    len_history: 62
    ofs_len_main: 296
    has_handlers: false
    len_header: 304
  jdk25:
    len_cell: 8
    is_big_endian: false
    is_wide: true
    has_nonprofiled_cell: false
    type_profile_width: 2
    bci_profile_width: 2
    method_profile_width: 0
    is_bare: false
    ofs_counters: 32
    ofs_history: 48
    len_history: 62
    ofs_len_main: 196
    has_handlers: true
    len_header: 208
  jdk17-32bit:
    len_cell: 4
    is_big_endian: false
    is_wide: true
    has_nonprofiled_cell: false
    type_profile_width: 2
    bci_profile_width: 2
    method_profile_width: 0
    is_bare: false
    ofs_counters: 96
    ofs_history: 108
    len_history: 26
    ofs_len_main: 196
    has_handlers: false
    len_header: 204
  jdk8-graal:
    len_cell: 8
    is_big_endian: false
    is_wide: false
    has_nonprofiled_cell: true
    type_profile_width: 2
    bci_profile_width: 2
    method_profile_width: 0
    is_bare: false
    ofs_counters: 144
    ofs_history: 160
    len_history: 20
    ofs_len_main: 248
    has_handlers: false
    len_header: 256
  jdk26:
    len_cell: 8
    is_big_endian: false
    is_wide: true
    has_nonprofiled_cell: false
    type_profile_width: 2
    bci_profile_width: 2
    method_profile_width: 0
    is_bare: false
    ofs_counters: 32
    ofs_history: 48
    len_history: 62
    ofs_len_main: 196
    has_handlers: true
    len_header: 208
  jdk27:
    len_cell: 8
    is_big_endian: false
    is_wide: true
    has_nonprofiled_cell: false
    type_profile_width: 2
    bci_profile_width: 2
    method_profile_width: 0
    is_bare: false
    ofs_counters: 32
    ofs_history: 48
    len_history: 28
    ofs_len_main: 148
    has_handlers: true
    len_header: 160
params:
  - id: len_cell
    type: u1
    doc: The size of a pointer, 4 or 8.
  - id: is_big_endian
    type: bool
  - id: is_wide
    type: bool
    doc: Whether a record's header has a trap state of 32 bits.
  - id: has_nonprofiled_cell
    type: bool
  - id: type_profile_width
    -orig-id: TypeProfileWidth
    type: u1
  - id: bci_profile_width
    -orig-id: BciProfileWidth
    type: u1
  - id: method_profile_width
    -orig-id: MethodProfileWidth
    type: u1
  - id: is_bare
    type: bool
    doc: If true, there is no object header, and the rest are unused.
  - id: ofs_counters
    type: u2
  - id: ofs_history
    type: u2
  - id: len_history
    type: u2
  - id: ofs_len_main
    type: u2
  - id: has_handlers
    type: bool
    doc: Whether the object ends with exception handler records.
  - id: len_header
    type: u2
seq:
  - id: header
    type: object_header
    if: not is_bare
  - id: main
    size: header.len_main
    type: area
    if: not is_bare
  - id: rest
    type: area
    doc: Trap slots, argument info, parameters and exception handlers.
# For Kaitai's Go target, an array of either width is two fields, `NAME` and
# `NAME_32`, and a type that several others hold repeats the byte order.
types:
  object_header:
    -orig-id: MethodData
    doc: The object's own fields. The opaque ones hold pointers, a lock and garbage.
    seq:
      - id: opaque_start
        size: 2 * _root.len_cell
        doc: The C++ virtual table and the method.
      - id: len_object
        -orig-id: _size
        type: s4
        doc: This header included.
      - id: opaque_before_counters
        size: _root.ofs_counters - 2 * _root.len_cell.as<u2> - 4
      - id: counters
        type: counters
      - id: opaque_before_history
        size: _root.ofs_history - _root.ofs_counters - 12
      - id: trap_history
        -orig-id: _trap_hist
        size: _root.len_history
        doc: One byte for each reason. It stops at 255.
      - id: opaque_after_history
        size: _root.ofs_len_main - _root.ofs_history - _root.len_history
      - id: len_main
        -orig-id: _data_size
        type: s4
        valid:
          min: 0
      - id: ofs_parameters
        -orig-id: _parameters_type_data_di
        type: s4
        doc: A position. For none, -1 with narrow headers and -2 with wide ones.
      - id: ofs_handlers
        -orig-id: _exception_handler_data_di
        type: s4
        if: _root.has_handlers
        doc: A position. The end of the object if there are none.
      - id: opaque_end
        size: '_root.len_header - _root.ofs_len_main - (_root.has_handlers ? 12 : 8).as<u2>'
  counters:
    doc: What happened to the method's compiled code.
    seq:
      - id: decompiles
        -orig-id: _nof_decompiles
        type: u4
      - id: overflow_recompiles
        -orig-id: _nof_overflow_recompiles
        type: u4
      - id: overflow_traps
        -orig-id: _nof_overflow_traps
        type: u4
        doc: Traps that came after their history byte reached 255.
  area:
    seq:
      - id: records
        type: record
        repeat: eos
  record:
    -orig-id: DataLayout
    doc: A header, then the cells that the tag calls for.
    seq:
      - id: tag
        -orig-id: _tag
        type: u1
        enum: tags
        valid:
          in-enum: true
      - id: flag_byte
        -orig-id: _flags
        type: u1
        doc: In a narrow header, bits 4 to 7 are the trap state.
      - id: bci
        -orig-id: _bci
        type: u2
        doc: The index of the bytecode.
      - id: wide_trap_state
        -orig-id: _traps
        type: u4
        if: _root.is_wide
      - id: padding
        size: _root.len_cell - 4
        if: not _root.is_wide
      - id: body
        type:
          switch-on: tag
          cases:
            tags::counter: counter_data
            tags::jump: jump_data
            tags::receiver_type: receiver_type_data
            tags::virtual_call: virtual_call_data
            tags::ret: ret_data
            tags::branch: branch_data
            tags::multi_branch: multi_branch_data
            tags::arg_info: arg_info_data
            tags::call_type: call_type_data
            tags::virtual_call_type: virtual_call_type_data
            tags::parameters_type: parameters_type_data
            tags::speculative_trap: speculative_trap_data
    instances:
      flags:
        value: '_root.is_wide ? flag_byte : flag_byte & 0xf'
      trap_state:
        value: '(_root.is_wide ? wide_trap_state : (flag_byte >> 4).as<u4>).as<u4>'
        doc: The casts keep all 32 bits in languages with fixed integer types.
  counter_data:
    -orig-id: CounterData
    doc: Tag 2, a call with one possible target.
    seq:
      - id: count
        -orig-id: count_off
        type:
          switch-on: _root.len_cell
          cases:
            4: u4
            8: u8
        doc: Executions.
  jump_data:
    -orig-id: JumpData
    doc: Tag 3, a `goto` or `jsr`.
    seq:
      - id: taken
        -orig-id: taken_off_set
        type:
          switch-on: _root.len_cell
          cases:
            4: u4
            8: u8
      - id: displacement
        -orig-id: displacement_off_set
        type:
          switch-on: _root.len_cell
          cases:
            4: s4
            8: s8
  receiver_type_data:
    -orig-id: ReceiverTypeData
    doc: Tag 4, a `checkcast`, `instanceof` or `aastore`.
    seq:
      - id: count
        -orig-id: count_off
        type:
          switch-on: _root.len_cell
          cases:
            4: s4
            8: s8
        doc: Up to JDK 21, minus the number of failed checks.
      - id: nonprofiled_count
        -orig-id: nonprofiled_count_off_set
        type:
          switch-on: _root.len_cell
          cases:
            4: u4
            8: u8
        if: _root.has_nonprofiled_cell
      - id: receivers
        type: row
        repeat: expr
        repeat-expr: _root.type_profile_width
  virtual_call_data:
    meta:
      endian:
        switch-on: _root.is_big_endian
        cases: {true: be, false: le}
    -orig-id: VirtualCallData
    doc: Tag 5, an `invokevirtual` or `invokeinterface`.
    seq:
      - id: count
        -orig-id: count_off
        type:
          switch-on: _root.len_cell
          cases:
            4: u4
            8: u8
        doc: Calls that no row counted. It is not a total.
      - id: nonprofiled_count
        -orig-id: nonprofiled_count_off_set
        type:
          switch-on: _root.len_cell
          cases:
            4: u4
            8: u8
        if: _root.has_nonprofiled_cell
      - id: receivers
        type: row
        repeat: expr
        repeat-expr: _root.type_profile_width
      - id: methods
        type: row
        repeat: expr
        repeat-expr: _root.method_profile_width
  ret_data:
    -orig-id: RetData
    doc: Tag 6, a `ret`.
    seq:
      - id: count
        -orig-id: count_off
        type:
          switch-on: _root.len_cell
          cases:
            4: u4
            8: u8
        doc: Executions.
      - id: returns
        type: ret_row
        repeat: expr
        repeat-expr: _root.bci_profile_width
  branch_data:
    -orig-id: BranchData
    doc: Tag 7, a conditional branch.
    seq:
      - id: taken
        -orig-id: taken_off_set
        type:
          switch-on: _root.len_cell
          cases:
            4: u4
            8: u8
      - id: displacement
        -orig-id: displacement_off_set
        type:
          switch-on: _root.len_cell
          cases:
            4: s4
            8: s8
      - id: not_taken
        -orig-id: not_taken_off_set
        type:
          switch-on: _root.len_cell
          cases:
            4: u4
            8: u8
  multi_branch_data:
    -orig-id: MultiBranchData
    doc: Tag 8, a `tableswitch` or `lookupswitch`.
    seq:
      - id: length
        type: length
      - id: arms
        type: arm
        repeat: expr
        repeat-expr: length.num_cells / 2
        doc: The default, then the cases in bytecode order.
      - id: odd_cell
        type:
          switch-on: _root.len_cell
          cases:
            4: u4
            8: u8
        if: length.num_cells % 2 == 1
        doc: No JVM writes a switch of odd length.
  arg_info_data:
    -orig-id: ArgInfoData
    doc: Tag 9, what escape analysis knows of each argument slot.
    seq:
      - id: length
        type: length
      - id: masks
        type: u8
        repeat: expr
        repeat-expr: length.num_cells
        if: _root.len_cell == 8
      - id: masks_32
        type: u4
        repeat: expr
        repeat-expr: length.num_cells
        if: _root.len_cell == 4
        doc: In place of `masks`.
  call_type_data:
    -orig-id: CallTypeData
    doc: Tag 10, which is tag 2 with argument and return types.
    seq:
      - id: count
        -orig-id: count_off
        type:
          switch-on: _root.len_cell
          cases:
            4: u4
            8: u8
        doc: Executions.
      - id: types
        type: call_types
  virtual_call_type_data:
    -orig-id: VirtualCallTypeData
    doc: Tag 11, which is tag 5 with argument and return types.
    seq:
      - id: call
        type: virtual_call_data
      - id: types
        type: call_types
  parameters_type_data:
    -orig-id: ParametersTypeData
    doc: Tag 12, the types that the method itself was given.
    seq:
      - id: length
        type: length
      - id: parameters
        type: argument
        repeat: expr
        repeat-expr: length.num_cells / 2
      - id: odd_cell
        type:
          switch-on: _root.len_cell
          cases:
            4: u4
            8: u8
        if: length.num_cells % 2 == 1
        doc: No JVM writes parameters of odd length.
  speculative_trap_data:
    -orig-id: SpeculativeTrapData
    doc: Tag 13, a trap in code that speculated on a type.
    seq:
      - id: method
        type:
          switch-on: _root.len_cell
          cases:
            4: u4
            8: u8
        doc: The method whose compilation trapped.
      - id: padding
        size: 4
        if: _root.is_wide and _root.len_cell == 4
  length:
    meta:
      endian:
        switch-on: _root.is_big_endian
        cases: {true: be, false: le}
    doc: A cell that counts the cells after it. Only its low 32 bits are read.
    seq:
      - id: high_half_first
        size: 4
        if: _root.len_cell == 8 and _root.is_big_endian
      - id: num_cells
        type: s4
        valid:
          min: 0
          max: ((_io.size - _io.pos) / _root.len_cell.as<s8>).as<s4>
      - id: high_half_last
        size: 4
        if: _root.len_cell == 8 and not _root.is_big_endian
  row:
    meta:
      endian:
        switch-on: _root.is_big_endian
        cases: {true: be, false: le}
    doc: A class or a method, and how often it was seen.
    seq:
      - id: pointer
        type:
          switch-on: _root.len_cell
          cases:
            4: u4
            8: u8
        doc: 0 in an empty row.
      - id: count
        type:
          switch-on: _root.len_cell
          cases:
            4: u4
            8: u8
  ret_row:
    doc: One place that a subroutine returned to. Unused, it is -1, 0, -1.
    seq:
      - id: bci
        type:
          switch-on: _root.len_cell
          cases:
            4: s4
            8: s8
      - id: count
        type:
          switch-on: _root.len_cell
          cases:
            4: u4
            8: u8
      - id: displacement
        type:
          switch-on: _root.len_cell
          cases:
            4: s4
            8: s8
  arm:
    doc: One way out of a switch.
    seq:
      - id: count
        type:
          switch-on: _root.len_cell
          cases:
            4: u4
            8: u8
      - id: displacement
        type:
          switch-on: _root.len_cell
          cases:
            4: s4
            8: s8
  call_types:
    meta:
      endian:
        switch-on: _root.is_big_endian
        cases: {true: be, false: le}
    -orig-id: TypeEntriesAtCall
    doc: The types that passed through a call.
    seq:
      - id: length
        type: length
      - id: arguments
        type: argument
        repeat: expr
        repeat-expr: length.num_cells / 2
      - id: returned
        type:
          switch-on: _root.len_cell
          cases:
            4: u4
            8: u8
        if: length.num_cells % 2 == 1
        doc: A type entry.
  argument:
    meta:
      endian:
        switch-on: _root.is_big_endian
        cases: {true: be, false: le}
    -orig-id: TypeStackSlotEntries
    doc: One reference argument.
    seq:
      - id: slot
        type:
          switch-on: _root.len_cell
          cases:
            4: u4
            8: u8
        doc: Its place among the callee's argument slots.
      - id: entry
        type:
          switch-on: _root.len_cell
          cases:
            4: u4
            8: u8
        doc: A class pointer, with bit 0 for null seen and bit 1 for unknown.
enums:
  tags:
    0: free
    1: bit
    2: counter
    3: jump
    4: receiver_type
    5: virtual_call
    6: ret
    7: branch
    8: multi_branch
    9: arg_info
    10: call_type
    11: virtual_call_type
    12: parameters_type
    13: speculative_trap

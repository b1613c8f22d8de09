# Generated from hotspot_method_data.ksy for the variant jdk26. Do not edit.

meta:
  id: hotspot_jdk26_method_data
  title: HotSpot MethodData object, JDK 8 to 27 (jdk26)
  application: HotSpot Java virtual machine
  file-extension: mdo
  tags:
    - dev
  license: MIT
  ks-version: '0.11'
  endian: le
doc: |
  The profile of one Java method, as it lies in the JVM's memory.
doc-ref: https://github.com/openjdk/jdk17u/blob/jdk-17.0.15%2B6/src/hotspot/share/oops/methodData.hpp OpenJDK 17.0.15, methodData.hpp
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
instances:
  len_cell:
    value: 8
  is_big_endian:
    value: false
  is_wide:
    value: true
  has_nonprofiled_cell:
    value: false
  type_profile_width:
    value: 2
  bci_profile_width:
    value: 2
  method_profile_width:
    value: 0
  is_bare:
    value: false
  has_handlers:
    value: true
types:
  object_header:
    -orig-id: MethodData
    doc: The object's own fields. The opaque ones hold pointers, a lock and garbage.
    seq:
      - id: opaque_start
        size: 16
        doc: The C++ virtual table and the method.
      - id: len_object
        -orig-id: _size
        type: s4
        doc: This header included.
      - id: opaque_before_counters
        size: 12
      - id: counters
        type: counters
      - id: opaque_before_history
        size: 4
      - id: trap_history
        -orig-id: _trap_hist
        size: 62
        doc: One byte for each reason. It stops at 255.
      - id: opaque_after_history
        size: 86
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
        size: 0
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
        type: u8
        doc: Executions.
  jump_data:
    -orig-id: JumpData
    doc: Tag 3, a `goto` or `jsr`.
    seq:
      - id: taken
        -orig-id: taken_off_set
        type: u8
      - id: displacement
        -orig-id: displacement_off_set
        type: s8
  receiver_type_data:
    -orig-id: ReceiverTypeData
    doc: Tag 4, a `checkcast`, `instanceof` or `aastore`.
    seq:
      - id: count
        -orig-id: count_off
        type: s8
        doc: Up to JDK 21, minus the number of failed checks.
      - id: nonprofiled_count
        -orig-id: nonprofiled_count_off_set
        type: u8
        if: _root.has_nonprofiled_cell
      - id: receivers
        type: row
        repeat: expr
        repeat-expr: _root.type_profile_width
  virtual_call_data:
    -orig-id: VirtualCallData
    doc: Tag 5, an `invokevirtual` or `invokeinterface`.
    seq:
      - id: count
        -orig-id: count_off
        type: u8
        doc: Calls that no row counted. It is not a total.
      - id: nonprofiled_count
        -orig-id: nonprofiled_count_off_set
        type: u8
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
        type: u8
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
        type: u8
      - id: displacement
        -orig-id: displacement_off_set
        type: s8
      - id: not_taken
        -orig-id: not_taken_off_set
        type: u8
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
        type: u8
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
        type: u8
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
        type: u8
        if: length.num_cells % 2 == 1
        doc: No JVM writes parameters of odd length.
  speculative_trap_data:
    -orig-id: SpeculativeTrapData
    doc: Tag 13, a trap in code that speculated on a type.
    seq:
      - id: method
        type: u8
        doc: The method whose compilation trapped.
      - id: padding
        size: 4
        if: _root.is_wide and _root.len_cell == 4
  length:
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
    doc: A class or a method, and how often it was seen.
    seq:
      - id: pointer
        type: u8
        doc: 0 in an empty row.
      - id: count
        type: u8
  ret_row:
    doc: One place that a subroutine returned to. Unused, it is -1, 0, -1.
    seq:
      - id: bci
        type: s8
      - id: count
        type: u8
      - id: displacement
        type: s8
  arm:
    doc: One way out of a switch.
    seq:
      - id: count
        type: u8
      - id: displacement
        type: s8
  call_types:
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
        type: u8
        if: length.num_cells % 2 == 1
        doc: A type entry.
  argument:
    -orig-id: TypeStackSlotEntries
    doc: One reference argument.
    seq:
      - id: slot
        type: u8
        doc: Its place among the callee's argument slots.
      - id: entry
        type: u8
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

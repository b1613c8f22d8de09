meta:
  id: ghc_stack
  title: GHC cost-centre stack
  application: GHC, the Glasgow Haskell Compiler
  tags:
    - dev
  license: MIT
  ks-version: '0.11'
  endian:
    switch-on: is_big_endian
    cases:
      true: be
      false: le
-orig-id: CostCentreStack
doc: One node of the call tree, with the costs charged to it.
doc-ref: https://gitlab.haskell.org/ghc/ghc/-/blob/ghc-9.0.2-release/includes/rts/prof/CCS.h GHC 9.0.2, CCS.h
-variants:
  x86_64: {len_word: 8, is_big_endian: false, is_padded: false}
  i386: {len_word: 4, is_big_endian: false, is_padded: false}
  armhf: {len_word: 4, is_big_endian: false, is_padded: true}
  s390x: {len_word: 8, is_big_endian: true, is_padded: false}
params:
  - id: len_word
    type: u1
  - id: is_big_endian
    type: bool
  - id: is_padded
    type: bool
    doc: The target has 4-byte words and aligns a 64-bit member to 8 bytes.
seq:
  - id: id
    -orig-id: ccsID
    type:
      switch-on: len_word
      cases:
        4: s4
        8: s8
    doc: A serial number.
  - id: cost_centre
    -orig-id: cc
    type:
      switch-on: len_word
      cases:
        4: u4
        8: u8
    doc: Points at the topmost cost centre.
  - id: parent
    -orig-id: prevStack
    type:
      switch-on: len_word
      cases:
        4: u4
        8: u8
    doc: Points at the stack below. It is 0 in `CCS_MAIN`.
  - id: index_table
    -orig-id: indexTable
    type:
      switch-on: len_word
      cases:
        4: u4
        8: u8
    doc: Points at the first index cell, or is 0.
  - id: root
    -orig-id: root
    type:
      switch-on: len_word
      cases:
        4: u4
        8: u8
    doc: Points at the static stack from which this one grew.
  - id: depth
    -orig-id: depth
    type:
      switch-on: len_word
      cases:
        4: u4
        8: u8
    doc: It is 0 in `CCS_MAIN`.
  - id: scc_count
    -orig-id: scc_count
    type: u8
    doc: The report's entries.
  - id: selected
    -orig-id: selected
    type:
      switch-on: len_word
      cases:
        4: u4
        8: u8
    doc: It is 1 unless a heap-profile filter excludes the stack.
  - id: time_ticks
    -orig-id: time_ticks
    type:
      switch-on: len_word
      cases:
        4: u4
        8: u8
    doc: The stack's own timer ticks.
  - id: mem_alloc
    -orig-id: mem_alloc
    type: u8
    doc: The stack's own allocation, in words.
  - id: inherited_alloc
    -orig-id: inherited_alloc
    type: u8
    doc: It is 0 until the report.
  - id: inherited_ticks
    -orig-id: inherited_ticks
    type:
      switch-on: len_word
      cases:
        4: u4
        8: u8
    doc: It is 0 until the report.
  - id: padding
    size: 4
    if: is_padded

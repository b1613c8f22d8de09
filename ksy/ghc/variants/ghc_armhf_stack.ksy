# Generated from ghc_stack.ksy for the variant armhf. Do not edit.

meta:
  id: ghc_armhf_stack
  title: GHC cost-centre stack (armhf)
  application: GHC, the Glasgow Haskell Compiler
  tags:
    - dev
  license: MIT
  ks-version: '0.11'
  endian: le
-orig-id: CostCentreStack
doc: One node of the call tree, with the costs charged to it.
doc-ref: https://gitlab.haskell.org/ghc/ghc/-/blob/ghc-9.0.2-release/includes/rts/prof/CCS.h GHC 9.0.2, CCS.h
seq:
  - id: id
    -orig-id: ccsID
    type: s4
    doc: A serial number.
  - id: cost_centre
    -orig-id: cc
    type: u4
    doc: Points at the topmost cost centre.
  - id: parent
    -orig-id: prevStack
    type: u4
    doc: Points at the stack below. It is 0 in `CCS_MAIN`.
  - id: index_table
    -orig-id: indexTable
    type: u4
    doc: Points at the first index cell, or is 0.
  - id: root
    -orig-id: root
    type: u4
    doc: Points at the static stack from which this one grew.
  - id: depth
    -orig-id: depth
    type: u4
    doc: It is 0 in `CCS_MAIN`.
  - id: scc_count
    -orig-id: scc_count
    type: u8
    doc: The report's entries.
  - id: selected
    -orig-id: selected
    type: u4
    doc: It is 1 unless a heap-profile filter excludes the stack.
  - id: time_ticks
    -orig-id: time_ticks
    type: u4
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
    type: u4
    doc: It is 0 until the report.
  - id: padding
    size: 4
    if: is_padded
instances:
  is_padded:
    value: true

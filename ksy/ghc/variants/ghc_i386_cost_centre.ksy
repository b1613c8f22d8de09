# Generated from ghc_cost_centre.ksy for the variant i386. Do not edit.

meta:
  id: ghc_i386_cost_centre
  title: GHC cost centre (i386)
  application: GHC, the Glasgow Haskell Compiler
  tags:
    - dev
  license: MIT
  ks-version: '0.11'
  endian: le
-orig-id: CostCentre
doc: |
  A place in the source to which costs are charged. On armhf the C structure has
  4 more bytes of padding, which the compiler does not emit.
doc-ref: https://gitlab.haskell.org/ghc/ghc/-/blob/ghc-9.0.2-release/includes/rts/prof/CCS.h GHC 9.0.2, CCS.h
seq:
  - id: id
    -orig-id: ccID
    type: s4
    doc: Given at registration, from 1. It is 0 in a file.
  - id: label
    -orig-id: label
    type: u4
    doc: Points at a string.
  - id: module
    -orig-id: module
    type: u4
    doc: Points at the module's dotted name, without its unit.
  - id: srcloc
    -orig-id: srcloc
    type: u4
    doc: Points at the source span, as free text.
  - id: mem_alloc
    -orig-id: mem_alloc
    type: u8
    doc: In words. It is 0 until the report.
  - id: time_ticks
    -orig-id: time_ticks
    type: u4
    doc: It is 0 until the report.
  - id: is_caf_word
    -orig-id: is_caf
    type: u4
    doc: |
      The compiler writes 99 or 0 as a whole word. From GHC 8.8 the runtime
      reads only the first 4 bytes.
  - id: link
    -orig-id: link
    type: u4
    doc: Points at the next cost centre of `CC_LIST`, or is 0.

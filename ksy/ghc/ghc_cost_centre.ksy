meta:
  id: ghc_cost_centre
  title: GHC cost centre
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
-orig-id: CostCentre
doc: |
  A place in the source to which costs are charged. On armhf the C structure has
  4 more bytes of padding, which the compiler does not emit.
doc-ref: https://gitlab.haskell.org/ghc/ghc/-/blob/ghc-9.0.2-release/includes/rts/prof/CCS.h GHC 9.0.2, CCS.h
-variants:
  x86_64: {len_word: 8, is_big_endian: false}
  i386: {len_word: 4, is_big_endian: false}
  armhf: {len_word: 4, is_big_endian: false}
  s390x: {len_word: 8, is_big_endian: true}
params:
  - id: len_word
    type: u1
  - id: is_big_endian
    type: bool
seq:
  - id: id
    -orig-id: ccID
    type:
      switch-on: len_word
      cases:
        4: s4
        8: s8
    doc: Given at registration, from 1. It is 0 in a file.
  - id: label
    -orig-id: label
    type:
      switch-on: len_word
      cases:
        4: u4
        8: u8
    doc: Points at a string.
  - id: module
    -orig-id: module
    type:
      switch-on: len_word
      cases:
        4: u4
        8: u8
    doc: Points at the module's dotted name, without its unit.
  - id: srcloc
    -orig-id: srcloc
    type:
      switch-on: len_word
      cases:
        4: u4
        8: u8
    doc: Points at the source span, as free text.
  - id: mem_alloc
    -orig-id: mem_alloc
    type: u8
    doc: In words. It is 0 until the report.
  - id: time_ticks
    -orig-id: time_ticks
    type:
      switch-on: len_word
      cases:
        4: u4
        8: u8
    doc: It is 0 until the report.
  - id: is_caf_word
    -orig-id: is_caf
    type:
      switch-on: len_word
      cases:
        4: u4
        8: u8
    doc: |
      The compiler writes 99 or 0 as a whole word. From GHC 8.8 the runtime
      reads only the first 4 bytes.
  - id: link
    -orig-id: link
    type:
      switch-on: len_word
      cases:
        4: u4
        8: u8
    doc: Points at the next cost centre of `CC_LIST`, or is 0.

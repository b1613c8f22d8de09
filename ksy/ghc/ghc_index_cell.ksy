meta:
  id: ghc_index_cell
  title: GHC index-table cell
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
-orig-id: IndexTable
doc: One cell of the list in which a stack remembers its pushes.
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
  - id: cost_centre
    -orig-id: cc
    type:
      switch-on: len_word
      cases:
        4: u4
        8: u8
    doc: Points at the cost centre that was pushed.
  - id: stack
    -orig-id: ccs
    type:
      switch-on: len_word
      cases:
        4: u4
        8: u8
    doc: Points at the stack that the push gives.
  - id: next
    -orig-id: next
    type:
      switch-on: len_word
      cases:
        4: u4
        8: u8
    doc: Points at the next cell, or is 0.
  - id: back_edge
    -orig-id: back_edge
    type: u1
    doc: Not 0 if `stack` is an ancestor, and 0 if it is a child.
  - id: garbage
    size: len_word - 1
    doc: Never written from GHC 8.8 on.

meta:
  id: ghc_ipe_inline_node
  title: GHC info-table provenance node, 9.6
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
-orig-id: IpeBufferListNode
doc: The start of one module's table of source positions. Its entries follow it.
doc-ref: https://gitlab.haskell.org/ghc/ghc/-/blob/ghc-9.6.6-release/rts/include/rts/IPE.h GHC 9.6.6, IPE.h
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
  - id: next
    -orig-id: next
    type:
      switch-on: len_word
      cases:
        4: u4
        8: u8
    doc: Points at the next registered node. It is 0 in a file.
  - id: strings
    -orig-id: string_table
    type:
      switch-on: len_word
      cases:
        4: u4
        8: u8
    doc: Points at the string table.
  - id: num_entries
    -orig-id: count
    type:
      switch-on: len_word
      cases:
        4: u4
        8: u8
    doc: How many entries follow.

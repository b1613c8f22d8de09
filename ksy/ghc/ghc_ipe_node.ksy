meta:
  id: ghc_ipe_node
  title: GHC info-table provenance node, 9.10 to 9.14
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
doc: One module's table of source positions.
doc-ref: https://gitlab.haskell.org/ghc/ghc/-/blob/ghc-9.12.2-release/rts/include/rts/IPE.h GHC 9.12.2, IPE.h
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
  - id: compressed
    -orig-id: compressed
    type:
      switch-on: len_word
      cases:
        4: u4
        8: u8
    valid:
      max: 1
    doc: It is 1 if the entries and the strings are each a zstd frame.
  - id: num_entries
    -orig-id: count
    type:
      switch-on: len_word
      cases:
        4: u4
        8: u8
  - id: tables
    -orig-id: tables
    type:
      switch-on: len_word
      cases:
        4: u4
        8: u8
    doc: Points at an info pointer for each entry. Never compressed.
  - id: entries
    -orig-id: entries
    type:
      switch-on: len_word
      cases:
        4: u4
        8: u8
    doc: Points at the entries.
  - id: len_entries
    -orig-id: entries_size
    type:
      switch-on: len_word
      cases:
        4: u4
        8: u8
    doc: Their size when not compressed.
  - id: strings
    -orig-id: string_table
    type:
      switch-on: len_word
      cases:
        4: u4
        8: u8
    doc: Points at the string table.
  - id: len_strings
    -orig-id: string_table_size
    type:
      switch-on: len_word
      cases:
        4: u4
        8: u8
    doc: Its size when not compressed.
  - id: ofs_unit
    -orig-id: unit_id
    type: u4
    doc: Counts from the start of the string table, like every offset.
  - id: ofs_module
    -orig-id: module_name
    type: u4

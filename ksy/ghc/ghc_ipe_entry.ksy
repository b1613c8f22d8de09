meta:
  id: ghc_ipe_entry
  title: GHC info-table provenance entry, 9.10 to 9.14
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
-orig-id: IpeBufferEntry
doc: Where one info table came from.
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
  - id: ofs_table_name
    -orig-id: table_name
    type: u4
    doc: The info table's label.
  - id: closure_type
    -orig-id: closure_desc
    type: u4
    doc: The number itself. In GHC 9.10.1, the offset of its decimal text.
  - id: ofs_type
    -orig-id: ty_desc
    type: u4
  - id: ofs_label
    -orig-id: label
    type: u4
  - id: ofs_file
    -orig-id: src_file
    type: u4
  - id: ofs_span
    -orig-id: src_span
    type: u4
    doc: The span, without its file.

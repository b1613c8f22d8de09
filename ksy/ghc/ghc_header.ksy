meta:
  id: ghc_header
  title: GHC closure header of a profiled program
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
-orig-id: StgHeader
doc: The start of every closure. The last two words are `StgProfHeader`.
doc-ref: https://gitlab.haskell.org/ghc/ghc/-/blob/ghc-9.0.2-release/includes/rts/storage/Closures.h GHC 9.0.2, Closures.h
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
  - id: info
    -orig-id: info
    type:
      switch-on: len_word
      cases:
        4: u4
        8: u8
    doc: The info pointer.
  - id: ccs
    -orig-id: prof.ccs
    type:
      switch-on: len_word
      cases:
        4: u4
        8: u8
    doc: Points at the stack that was current at the closure's birth.
  - id: word
    -orig-id: prof.hp
    type:
      switch-on: len_word
      cases:
        4: u4
        8: u8
    doc: The profiling word. The run's flags say what it holds.

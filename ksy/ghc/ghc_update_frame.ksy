meta:
  id: ghc_update_frame
  title: GHC update frame of a profiled program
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
-orig-id: StgUpdateFrame
doc: What entering a thunk pushes on the thread's stack.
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
    -orig-id: header.info
    type:
      switch-on: len_word
      cases:
        4: u4
        8: u8
    doc: The info pointer.
  - id: ccs
    -orig-id: header.prof.ccs
    type:
      switch-on: len_word
      cases:
        4: u4
        8: u8
    doc: Points at the stack of the code that forced the thunk.
  - id: garbage
    -orig-id: header.prof.hp
    size: len_word
    doc: Never written.
  - id: updatee
    -orig-id: updatee
    type:
      switch-on: len_word
      cases:
        4: u4
        8: u8
    doc: Points at the thunk.

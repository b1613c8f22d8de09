meta:
  id: cachegrind_cache
  title: Cachegrind cache geometry (cache_t)
  application: Valgrind (Cachegrind and Callgrind)
  tags:
    - dev
  license: MIT
  ks-version: '0.11'
  endian:
    switch-on: is_big_endian
    cases:
      true: be
      false: le
doc: |
  The shape of one simulated cache. It exists only in Valgrind's memory, in the
  byte order of the host. Any three numbers can be stored; the checks of the
  profspec specification say which of them can be simulated.
doc-ref: https://sourceware.org/git/?p=valgrind.git;a=blob;f=cachegrind/cg_arch.h;hb=VALGRIND_3_27_1 Valgrind 3.27.1, cg_arch.h
-orig-id: cache_t
-variants:
  little: {is_big_endian: false}
  big: {is_big_endian: true}
params:
  - id: is_big_endian
    type: bool
seq:
  - id: size
    -orig-id: size
    type: s4
    doc: Capacity in bytes.
  - id: assoc
    -orig-id: assoc
    type: s4
    doc: Ways, which is the number of lines in each set.
  - id: line_size
    -orig-id: line_size
    type: s4
    doc: Bytes in each line.
instances:
  is_undefined:
    -orig-id: UNDEFINED_CACHE
    value: size == -1 and assoc == -1 and line_size == -1
    doc: No option gave this cache.
enums:
  limits:
    16:
      id: min_line_size
      -orig-id: MIN_LINE_SIZE

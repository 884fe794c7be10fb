;; A plugin for .x files that does what the first letter of each file tells it to. A file that begins otherwise becomes
;; a node: its key is the path, and its properties are the text.
(module
  (import "drsg:preprocess/host@1.0.0" "read" (func $read (param i32 i32 i32)))
  (import "wasi:cli/stderr@0.2.0" "get-stderr" (func $stderr (result i32)))
  (import "wasi:io/streams@0.2.0" "[method]output-stream.blocking-write-and-flush" (func $write (param i32 i32 i32 i32)))
  ;; MORE IMPORTS
  (memory (export "memory") 64)
  (global $free (mut i32) (i32.const 1024))

  ;; The manifest lies at 0, a result is returned at 64, and the host answers at 128.
  (data (i32.const 0) "\00\01\00\00\03\00\00\00" "\03\01\00\00\01\00\00\00" "\28\00\00\00\01\00\00\00")
  (data (i32.const 40) "\04\01\00\00\01\00\00\00")
  (data (i32.const 256) "wat1xFunctionCALLSnowhere{}")

  (func $allocate (param $size i32) (result i32)
    (global.get $free)
    (global.set $free (i32.and (i32.add (i32.add (global.get $free) (local.get $size)) (i32.const 7)) (i32.const -8))))
  (func (export "cabi_realloc") (param i32 i32 i32 i32) (result i32) (call $allocate (local.get 3)))

  (func $span (param $at i32) (param $start i32) (param $length i32)
    (i32.store (local.get $at) (local.get $start))
    (i32.store offset=4 (local.get $at) (local.get $length)))

  (func $result (param $failed i32) (param $start i32) (param $length i32) (result i32)
    (i32.store (i32.const 64) (local.get $failed))
    (call $span (i32.const 68) (local.get $start) (local.get $length))
    (i32.const 64))

  (func $recurse (result i32) (i32.add (call $recurse) (i32.const 1)))

  (func (export "drsg:preprocess/preprocessor@1.0.0#describe") (result i32) (i32.const 0))

  ;; Gives the paths, each after a byte for its length.
  (func (export "drsg:preprocess/preprocessor@1.0.0#parse")
    (param i32) (param $paths i32) (param $count i32) (param i32 i32 i32 i32) (result i32)
    (local $start i32) (local $end i32) (local $length i32) (local $order i32) (local $rest i32) (local $size i32)
    (local.set $end (local.tee $start (call $allocate (i32.mul (local.get $count) (i32.const 256)))))
    (loop $files
      (local.set $length (i32.load offset=4 (local.get $paths)))
      (call $read (i32.load (local.get $paths)) (local.get $length) (i32.const 128))
      (local.set $order (i32.load8_u (i32.load (i32.const 132))))
      (local.set $rest (i32.add (i32.load (i32.const 132)) (i32.const 1)))
      (local.set $size (i32.sub (i32.load (i32.const 136)) (i32.const 1)))
      ;; s: spin.
      (if (i32.eq (local.get $order) (i32.const 0x73)) (then (loop $spin (br $spin))))
      ;; a: allocate until that fails.
      (if (i32.eq (local.get $order) (i32.const 0x61)) (then
        (loop $grow (br_if $grow (i32.ge_s (memory.grow (i32.const 1)) (i32.const 0))))
        (unreachable)))
      ;; d: recurse without end.
      (if (i32.eq (local.get $order) (i32.const 0x64)) (then (drop (call $recurse))))
      ;; t: write the rest of the file to stderr, and trap.
      (if (i32.eq (local.get $order) (i32.const 0x74)) (then
        (call $write (call $stderr) (local.get $rest) (local.get $size) (i32.const 160))
        (unreachable)))
      ;; r: read the path that follows, and fail with whatever the host gave.
      (if (i32.eq (local.get $order) (i32.const 0x72)) (then
        (call $read (local.get $rest) (local.get $size) (i32.const 128))
        (return (call $result (i32.const 1) (i32.load (i32.const 132)) (i32.load (i32.const 136))))))
      ;; f: flood the host with 3 MB.
      (if (i32.eq (local.get $order) (i32.const 0x66)) (then
        (return (call $result (i32.const 0) (i32.const 0) (i32.const 0x300000)))))
      ;; p: return a pointer that lies outside the memory.
      (if (i32.eq (local.get $order) (i32.const 0x70)) (then (return (i32.const 0x7ffffff0))))
      (i32.store8 (local.get $end) (local.get $length))
      (memory.copy (i32.add (local.get $end) (i32.const 1)) (i32.load (local.get $paths)) (local.get $length))
      (local.set $end (i32.add (i32.add (local.get $end) (local.get $length)) (i32.const 1)))
      (local.set $paths (i32.add (local.get $paths) (i32.const 8)))
      (br_if $files (local.tee $count (i32.sub (local.get $count) (i32.const 1)))))
    (call $result (i32.const 0) (local.get $start) (i32.sub (local.get $end) (local.get $start))))

  ;; Gives a node for each path, and one edge that dangles.
  (func (export "drsg:preprocess/preprocessor@1.0.0#assemble")
    (param $partials i32) (param $count i32) (param i32 i32) (result i32)
    (local $nodes i32) (local $node i32) (local $at i32) (local $end i32) (local $length i32) (local $edge i32)
    (local.set $node (local.tee $nodes (call $allocate (i32.const 65536))))
    (loop $chunks
      (local.set $at (i32.load (local.get $partials)))
      (local.set $end (i32.add (local.get $at) (i32.load offset=4 (local.get $partials))))
      (loop $files
        (local.set $length (i32.load8_u (local.get $at)))
        (local.set $at (i32.add (local.get $at) (i32.const 1)))
        (call $read (local.get $at) (local.get $length) (i32.const 128))
        (call $span (local.get $node) (local.get $at) (local.get $length))
        (call $span (i32.add (local.get $node) (i32.const 8)) (i32.const 261) (i32.const 8))
        (i64.store offset=24 (local.get $node) (i64.load (i32.const 132)))
        (local.set $node (i32.add (local.get $node) (i32.const 32)))
        (br_if $files (i32.lt_u (local.tee $at (i32.add (local.get $at) (local.get $length))) (local.get $end))))
      (local.set $partials (i32.add (local.get $partials) (i32.const 8)))
      (br_if $chunks (local.tee $count (i32.sub (local.get $count) (i32.const 1)))))
    (i64.store (local.tee $edge (call $allocate (i32.const 32))) (i64.load (local.get $nodes)))
    (call $span (i32.add (local.get $edge) (i32.const 8)) (i32.const 274) (i32.const 7))
    (call $span (i32.add (local.get $edge) (i32.const 16)) (i32.const 269) (i32.const 5))
    (call $span (i32.add (local.get $edge) (i32.const 24)) (i32.const 281) (i32.const 2))
    (call $span (i32.const 76) (local.get $edge) (i32.const 1))
    (call $result (i32.const 0) (local.get $nodes) (i32.shr_u (i32.sub (local.get $node) (local.get $nodes)) (i32.const 5)))))

// Command second is an implementation of profspec that was written from the
// specification alone. It speaks the adapter protocol on standard input and output.
package main

import (
	"fmt"
	"os"

	"profspec/second/cachegrind"
	"profspec/second/ghc"
	"profspec/second/hotspot"
	"profspec/second/open64"
	"profspec/second/protocol"
)

// areas are asked to identify input in this order, so formats with a magic
// number come before those that are told by their text.
var areas = []protocol.Area{
	ghc.Area,
	open64.Area,
	hotspot.Area,
	cachegrind.Area,
}

func main() {
	if err := protocol.Serve(os.Stdin, os.Stdout, areas); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

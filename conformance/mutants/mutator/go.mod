module profspec/mutator

go 1.19

module profspec/second

go 1.19

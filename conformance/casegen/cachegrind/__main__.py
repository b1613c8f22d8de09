from casegen.cachegrind.build import build

build().save()

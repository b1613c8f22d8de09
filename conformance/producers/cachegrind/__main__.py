from producers.cachegrind.build import build

build().save()

from producers.open64.build import build

build().save()

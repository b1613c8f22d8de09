from producers.ghc.build import build

build().save()

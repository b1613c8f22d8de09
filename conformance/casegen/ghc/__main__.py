from casegen.ghc.build import build

build().save()

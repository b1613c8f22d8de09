from casegen.hotspot.build import build

build().save()

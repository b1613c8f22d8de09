from producers.hotspot.build import build

build().save()

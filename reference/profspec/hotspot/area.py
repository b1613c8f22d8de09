from profspec.formats import Area

AREA = Area("hotspot", [])

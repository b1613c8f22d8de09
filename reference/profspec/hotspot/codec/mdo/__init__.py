"""`hotspot-mdo`: a MethodData object, which is a header and then records."""

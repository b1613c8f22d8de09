"""HotSpot's MethodData objects, their accessors, and the replay files that hold them."""

"""The cases: their stored form, and loading, selecting, listing and exporting them."""

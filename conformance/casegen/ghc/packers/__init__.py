"""What packs the images and ELF files of the cases, by hand and without the reference."""

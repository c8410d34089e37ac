"""Models of format 1, which are cut from a pretrained encoder."""

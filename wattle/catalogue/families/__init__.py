"""One module for each firmware image; each defines FAMILY."""

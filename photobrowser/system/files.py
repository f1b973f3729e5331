"""What file systems tell about files and folders."""

import sys

WATCHES_EACH_FOLDER = sys.platform == "linux"  # the others watch a tree as a whole

import sys

from photobrowser.cli import main

sys.exit(main())

"""The bundle's entry. It has no interpreter to start its workers with, so it starts itself."""

import sys

from photobrowser import workers

if sys.argv[1:] == workers.ARGUMENTS:
    workers.serve()
else:
    from photobrowser.cli import main

    sys.exit(main())

import sys

from wattle.cli.main import main

sys.exit(main())

"""`python -m spamsql`"""

import sys

from spamsql.cli import main

sys.exit(main())
